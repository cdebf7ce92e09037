function lines = readlines(name, varargin)
%READLINES The lines of a text file, as a column of strings.
narginchk(1, Inf);
keys = {'Encoding', 'EmptyLineRule', 'WhitespaceRule'};
values = {'UTF-8', 'read', 'preserve'};
for k = 1:2:numel(varargin)
    values{strcmp(validatestring(char(varargin{k}), keys), keys)} = char(varargin{k + 1});
end
text = strrep(fileread(name, 'Encoding', values{1}), char([13 10]), newline);
ends = [0, find(text == 10 | text == 13), numel(text) + 1];
lines = cell(numel(ends) - 1, 1);
for k = 1:numel(lines)
    lines{k} = text(ends(k) + 1:ends(k + 1) - 1);
end
if strcmp(validatestring(values{3}, {'preserve', 'trim'}), 'trim')
    lines = strtrim(lines);
end
if strcmp(validatestring(values{2}, {'read', 'skip'}), 'skip')
    lines = lines(~cellfun(@isempty, strtrim(lines)));
end
lines = string(lines);
end
