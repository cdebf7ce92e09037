function writematrix(matrix, name, varargin)
%WRITEMATRIX Writes a matrix as a delimited text file.
narginchk(2, Inf);
options = write_options('writematrix', name, varargin);
if isnumeric(matrix) || islogical(matrix)
    text = number_rows(matrix, number_format(matrix), options.delimiter, '', '\n');
elseif ischar(matrix) || isstring(matrix)
    text = cell_rows('writematrix', cellstr(matrix), options);
else
    error('MATLAB:writematrix:UnsupportedType', 'writematrix: cannot write a %s; writecell writes cells', class(matrix));
end
write_text('writematrix', options.name, options.mode, text, options.encoding);
end
