function names = genvarname(texts, taken)
%GENVARNAME Variable names made from texts, which differ from each other and from a list.
narginchk(1, 2);
if nargin < 2
    taken = {};
end
taken = reshape(cellstr(taken), 1, []);
names = matlab.lang.makeValidName(cellstr(texts), 'ReplacementStyle', 'hex');
for k = 1:numel(names)
    stem = names{k};
    number = 0;
    while any(strcmp(names{k}, taken))
        number = number + 1;
        names{k} = sprintf('%s%d', stem, number);
    end
    taken{end + 1} = names{k};
end
if ischar(texts)
    names = names{1};
elseif isstring(texts)
    names = string(names);
end
end
