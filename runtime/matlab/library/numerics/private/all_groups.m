function [groups, names] = all_groups(variables)
%ALL_GROUPS The groups of a column, a matrix or a cell of columns. Missing values form one too.
if isnumeric(variables) && ~iscolumn(variables)
    variables = num2cell(variables, 1);
elseif ~iscell(variables) || iscellstr(variables)
    variables = {variables};
end
codes = cellfun(@findgroups, variables, 'UniformOutput', false);
if ~all(cellfun(@iscolumn, codes))
    error('MATLAB:groupsummary:GroupVarNotColumn', 'A grouping variable must be a column.');
end
codes = [codes{:}];
codes(isnan(codes)) = Inf;
[~, firsts, groups] = unique(codes, 'rows');
names = cellfun(@(values) values(firsts), variables, 'UniformOutput', false);
if isscalar(names)
    names = names{1};
end
end
