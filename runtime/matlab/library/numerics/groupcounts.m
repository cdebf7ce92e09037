function [counts, names, percent] = groupcounts(variables)
%GROUPCOUNTS The size of each group.
narginchk(1, 1);
[groups, names] = all_groups(variables);
counts = accumarray(groups, 1);
percent = 100 * counts / numel(groups);
end
