function slopes = field_slopes(caller, args)
%FIELD_SLOPES Element {i, j} is the slope of component i along axis j. ARGS may begin with the grid.
count = ndims(args{end});
if numel(args) ~= count && numel(args) ~= 2 * count
    error(['MATLAB:' caller ':WrongNumberOfInputs'], '%s: give a component for each dimension', ...
          caller);
end
sites = args(1:end - count);
dims = [2, 1, 3];
for k = 1:numel(sites)
    if ~isvector(sites{k})
        lanes = as_columns(sites{k}, dims(k));
        sites{k} = lanes(:, 1);
    end
end
slopes = cell(count);
for k = 1:count
    [slopes{k, :}] = gradient(args{end - count + k}, sites{:});
end
end
