function d = pdist(x, varargin)
%PDIST Distances between all pairs of rows, as a row.
narginchk(1, 3);
d = pdist2(x, x, varargin{:});
d = reshape(d(tril(true(size(d)), -1)), 1, []);
end
