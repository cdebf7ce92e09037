function [lanes, restore] = as_columns(x, dims)
%AS_COLUMNS The lanes of an array along DIMS as columns, and a function that undoes this.
%   DIMS is [] for the default, 'all', or dimensions. RESTORE takes columns of any length.
if isempty(dims)
    dims = default_dim(x);
elseif strcmpi(dims, 'all')
    dims = 1:ndims(x);
elseif ~isnumeric(dims) || any(dims < 1 | dims ~= fix(dims))
    error('MATLAB:getdimarg:invalidDim', 'A dimension must be a positive whole number.');
end
dims = sort(dims(:).');
shape = [size(x), ones(1, dims(end) - ndims(x))];
others = 1:numel(shape);
others(dims) = [];
order = [dims, others];
lanes = reshape(permute(x, order), prod(shape(dims)), prod(shape(others)));
rest = [ones(1, numel(dims) - 1), shape(others)];
restore = @(columns) ipermute(reshape(columns, [size(columns, 1), rest]), order);
end
