function [summary, names, counts] = groupsummary(x, variables, method)
%GROUPSUMMARY A statistic of each column in each group. The named ones leave out NaN.
narginchk(3, 3);
[groups, names] = all_groups(variables);
counts = accumarray(groups, 1);
if is_text(method)
    known = struct('sum', @sum, 'mean', @mean, 'median', @median, 'mode', @mode, 'var', @var, ...
                   'std', @std, 'min', @(v) min([v; NaN]), 'max', @(v) max([v; NaN]), ...
                   'range', @(v) max([v; NaN]) - min([v; NaN]), 'nnz', @nnz);
    statistic = known.(match_word('groupsummary', method, fieldnames(known)));
    method = @(v) statistic(v(~isnan(v), 1));
end
summary = splitapply(@(part) cellfun(method, num2cell(part, 1)), x, groups);
end
