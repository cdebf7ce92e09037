function varargout = gradient(f, varargin)
%GRADIENT Slopes of sampled values, by central differences. The first runs along rows.
narginchk(1, Inf);
[dims, sites] = sample_axes('gradient', f, varargin);
if nargout > numel(dims)
    error('MATLAB:gradient:InvalidInputs', 'gradient: there are more outputs than dimensions');
end
varargout = cell(1, max(nargout, 1));
for k = 1:numel(varargout)
    [lanes, restore] = as_columns(as_float(f), dims(k));
    n = size(lanes, 1);
    if n < 2
        varargout{k} = restore(zeros(size(lanes), class(lanes)));
        continue
    end
    after = [2:n, n];
    before = [1, 1:n - 1];
    if isscalar(sites{k})
        widths = (after - before).' * sites{k};
    else
        widths = sites{k}(after) - sites{k}(before);
    end
    varargout{k} = restore((lanes(after, :) - lanes(before, :)) ./ widths);
end
end
