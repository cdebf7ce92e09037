function [directions, scores, variances, t_squared, explained, centre] = pca(x, varargin)
%PCA Principal components. The largest element of each is positive. Rows with NaN are left out.
narginchk(1, Inf);
options = named_options('pca', struct('NumComponents', Inf, 'Centered', true), varargin);
is_known = ~any(isnan(x), 2);
centre = mean(x(is_known, :), 1) * options.Centered;
freedom = nnz(is_known) - options.Centered;
[~, sizes, directions] = svd(x(is_known, :) - centre, 'econ');
kept = 1:min(freedom, size(x, 2));
sizes = diag(sizes);
variances = sizes(kept) .^ 2 / freedom;
explained = 100 * variances / sum(variances);
[~, largest] = max(abs(directions(:, kept)), [], 1);
directions = directions(:, kept) .* sign(directions(sub2ind(size(directions), largest, kept)));
scores = (x - centre) * directions;
is_real = sizes(kept) > max(size(x)) * eps(sizes(1));
t_squared = sum(scores(:, is_real) .^ 2 ./ variances(is_real).', 2);
kept = 1:min(options.NumComponents, numel(kept));
[directions, scores] = deal(directions(:, kept), scores(:, kept));
end
