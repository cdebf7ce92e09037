function [r, p] = corr(x, varargin)
%CORR Pearson's, Spearman's or Kendall's correlations between the columns of two matrices.
narginchk(1, Inf);
y = x;
is_self = nargin == 1 || is_text(varargin{1});
if ~is_self
    y = varargin{1};
    varargin(1) = [];
end
if isrow(x) && isrow(y) % as Octave has it; MATLAB's answer is all NaN
    [x, y] = deal(x(:), y(:));
end
if size(x, 1) ~= size(y, 1)
    error('stats:corr:InputSizeMismatch', 'corr: the matrices must have the same number of rows');
end
options = named_options('corr', struct('Type', 'Pearson', 'Rows', 'all'), varargin);
type = match_word('corr', options.Type, {'Pearson', 'Spearman', 'Kendall'});
rows = match_word('corr', options.Rows, {'all', 'complete', 'pairwise'});
both = [as_float(x), as_float(y)];
if strcmp(rows, 'complete')
    both = both(~any(isnan(both), 2), :);
end
if ~strcmp(type, 'Pearson') && (nargout > 1 || (strcmp(rows, 'pairwise') && any(isnan(both(:)))))
    error('Isthmus:unsupported', ...
          'corr: p-values and pairwise rows are supported only for Pearson''s correlation');
elseif strcmp(type, 'Kendall')
    r = concordance(both);
elseif strcmp(type, 'Spearman')
    r = correlation(tiedrank(both), rows);
else
    [r, n] = correlation(both, rows);
end
first = 1:size(x, 2);
second = size(x, 2) * ~is_self + (1:size(y, 2));
r = r(first, second);
if nargout > 1
    p = betainc(1 - r .^ 2, max(n(first, second) - 2, 0) / 2, 0.5);
    p(is_self & eye(size(p))) = 1;
end
end

function r = concordance(x)
r = zeros(size(x, 2));
for k = 2:size(x, 1)
    signs = sign(x(1:k - 1, :) - x(k, :));
    r = r + signs' * signs;
end
r = r ./ sqrt(diag(r) * diag(r).');
end
