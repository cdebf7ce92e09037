function dlmwrite(name, matrix, varargin)
%DLMWRITE Writes a matrix as a delimited text file, by default with five digits.
narginchk(2, Inf);
keys = {'delimiter', 'roffset', 'coffset', 'precision', 'newline'};
values = {',', 0, 0, 5, 'unix'};
mode = 'w';
position = 0;
k = 1;
while k <= numel(varargin)
    named = strcmpi(varargin{k}, keys);
    if strcmpi(varargin{k}, '-append')
        mode = 'a';
    elseif any(named) && k < numel(varargin)
        k = k + 1;
        values{named} = varargin{k};
    elseif position == 0 && strlength(char(varargin{k})) <= 2 || (position > 0 && position < 3 && isnumeric(varargin{k}))
        position = position + 1;
        values{position} = varargin{k};
    else
        error('MATLAB:dlmwrite:UnrecognizedAttribute', 'dlmwrite: argument %d is not a known option with a value', k + 2);
    end
    k = k + 1;
end
[delimiter, rows_before, columns_before, format, platform] = values{:};
delimiter = strrep(char(delimiter), '\t', char(9));
if isnumeric(format)
    format = sprintf('%%.%dg', format);
end
ending = newline;
if strcmpi(platform, 'pc')
    ending = char([13 10]);
end
if iscell(matrix)
    matrix = cell2mat(matrix);
end
if ischar(matrix)
    format = '%c';
end
empty_row = [repmat(delimiter, 1, columns_before + size(matrix, 2) - 1) ending];
text = number_rows(matrix, char(format), delimiter, repmat(delimiter, 1, columns_before), ending);
write_text('dlmwrite', name, mode, [repmat(empty_row, 1, rows_before) text], 'UTF-8');
end
