function guess = bvpinit(x, y, parameters, varargin)
%BVPINIT A first guess for bvp4c, from a mesh and a constant vector or a function.
narginchk(2, Inf);
if isstruct(x)
    error('Isthmus:unsupported', 'bvpinit: extending a solution is not supported');
elseif isnumeric(y)
    values = repmat(y(:), 1, numel(x));
else
    y = as_function(y, varargin);
    values = cell2mat(arrayfun(@(at) reshape(y(at), [], 1), x(:).', 'UniformOutput', false));
end
guess = struct('solver', 'bvpinit', 'x', x(:).', 'y', values);
if nargin > 2 && ~isempty(parameters)
    guess.parameters = parameters;
end
end
