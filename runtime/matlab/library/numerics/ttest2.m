function [rejected, p, interval, stats] = ttest2(x, y, varargin)
%TTEST2 Student's or Welch's test of two samples.
narginchk(2, Inf);
if isvector(x) && isvector(y) && isrow(x) ~= isrow(y)
    y = y.';
end
options = named_options('ttest2', struct('Alpha', 0.05, 'Tail', 'both', 'Dim', default_dim(x), ...
                                         'Vartype', 'equal'), varargin);
dim = options.Dim;
counts = cat(dim, sum(~isnan(x), dim), sum(~isnan(y), dim));
variances = cat(dim, var(x, 0, dim, 'omitnan'), var(y, 0, dim, 'omitnan'));
if strcmp(match_word('ttest2', options.Vartype, {'equal', 'unequal'}), 'equal')
    freedom = sum(counts - 1, dim);
    variances = sum((counts - 1) .* variances, dim) ./ freedom;
else
    freedom = sum(variances ./ counts, dim) .^ 2 ./ ...
        sum((variances ./ counts) .^ 2 ./ (counts - 1), dim);
end
[rejected, p, interval, t] = student_test('ttest2', ...
                                          mean(x, dim, 'omitnan') - mean(y, dim, 'omitnan'), ...
                                          0, sqrt(sum(variances ./ counts, dim)), freedom, options);
stats = struct('tstat', t, 'df', freedom, 'sd', sqrt(variances));
end
