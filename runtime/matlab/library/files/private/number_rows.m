function text = number_rows(matrix, format, delimiter, indent, ending)
%NUMBER_ROWS The rows of a numeric matrix as delimited text.
text = '';
if isempty(matrix)
    return
end
values = full(matrix(:, :)).';
count = size(values, 1);
if ~isreal(values)
    values = [real(values(:)), imag(values(:))].';
    format = [format strrep(format, '%', '%+') 'i'];
end
text = sprintf([literal(indent) repmat([format literal(delimiter)], 1, count - 1) format ending], values);
end

function text = literal(text)
text = strrep(strrep(text, '\', '\\'), '%', '%%');
end
