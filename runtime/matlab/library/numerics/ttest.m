function [rejected, p, interval, stats] = ttest(x, varargin)
%TTEST Student's test of one sample, or of pairs.
narginchk(1, Inf);
expected = 0;
if nargin > 1 && isnumeric(varargin{1})
    if isscalar(varargin{1})
        expected = varargin{1};
    elseif isequal(size(x), size(varargin{1}))
        x = x - varargin{1};
    elseif ~isempty(varargin{1})
        error('stats:ttest:InputSizeMismatch', 'ttest: paired samples must have one size');
    end
    varargin(1) = [];
end
options = named_options('ttest', struct('Alpha', 0.05, 'Tail', 'both', 'Dim', default_dim(x)), ...
                        varargin);
count = sum(~isnan(x), options.Dim);
[deviation, centre] = std(x, 0, options.Dim, 'omitnan');
[rejected, p, interval, t] = student_test('ttest', centre, expected, deviation ./ sqrt(count), ...
                                          count - 1, options);
stats = struct('tstat', t, 'df', count - 1, 'sd', deviation);
end
