function [counts, x_edges, y_edges, x_bins, y_bins] = histcounts2(x, y, x_edges, y_edges)
%HISTCOUNTS2 Counts pairs of values in a grid of bins, given its edges or its size.
narginchk(3, 4);
if ~isequal(size(x), size(y)) || ~isnumeric(x_edges)
    error('MATLAB:histcounts2:incorrectSize', ...
          'histcounts2: give two arrays of one size, and then edges or numbers of bins');
elseif nargin == 3
    [x_edges, y_edges] = deal(x_edges(1), x_edges(end));
end
[~, x_edges, x_bins] = histcounts(x, x_edges);
[~, y_edges, y_bins] = histcounts(y, y_edges);
outside = x_bins == 0 | y_bins == 0;
x_bins(outside) = 0;
y_bins(outside) = 0;
counts = accumarray([x_bins(:), y_bins(:)] + 1, 1, [numel(x_edges), numel(y_edges)]);
counts = counts(2:end, 2:end);
end
