function laplacian = del2(u, varargin)
%DEL2 Discrete Laplacian, divided by twice the number of dimensions.
narginchk(1, Inf);
[dims, sites] = sample_axes('del2', u, varargin);
u = as_float(u);
laplacian = zeros(size(u), class(u));
for k = find(size(u, dims) > 2)
    [lanes, restore] = as_columns(u, dims(k));
    h = diff(sites{k});
    if isscalar(sites{k})
        h = repmat(sites{k}, size(lanes, 1) - 1, 1);
    end
    inner = diff(diff(lanes) ./ h) ./ (h(1:end - 1) + h(2:end));
    first = inner(1, :);
    last = inner(end, :);
    if size(inner, 1) > 1
        first = first + (first - inner(2, :)) * h(1) / h(2);
        last = last + (last - inner(end - 1, :)) * h(end) / h(end - 1);
    end
    laplacian = laplacian + restore([first; inner; last]);
end
laplacian = laplacian / ndims(u);
end
