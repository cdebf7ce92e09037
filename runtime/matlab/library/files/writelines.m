function writelines(lines, name, varargin)
%WRITELINES Writes texts as the lines of a file.
narginchk(2, Inf);
keys = {'Encoding', 'WriteMode', 'LineEnding'};
values = {'UTF-8', 'overwrite', '\n'};
for k = 1:2:numel(varargin)
    values{strcmp(validatestring(char(varargin{k}), keys), keys)} = char(varargin{k + 1});
end
mode = 'w';
if strcmp(validatestring(values{2}, {'overwrite', 'append'}), 'append')
    mode = 'a';
end
if ischar(lines) && isrow(lines)
    lines = {lines};
end
lines = reshape(cellstr(lines), 1, []);
lines = [lines; repmat({sprintf(values{3})}, size(lines))];
write_text('writelines', name, mode, ['' lines{:}], values{1});
end
