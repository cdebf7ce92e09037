function text = cell_rows(caller, cells, options)
%CELL_ROWS The rows of a cell array of numbers and texts as delimited text.
fields = cells(:, :).';
for k = 1:numel(fields)
    value = fields{k};
    if isstring(value) && isscalar(value)
        value = char(cellstr(value)); % empty if it is missing
    end
    if isa(value, 'double') && isscalar(value) && isreal(value)
        field = sprintf('%.15g', value);
    elseif isnumeric(value) || islogical(value)
        field = number_rows(value(:).', number_format(value), options.delimiter, '', '');
    elseif ~ischar(value) || size(value, 1) > 1
        error('Isthmus:unsupported', '%s: a cell must hold numbers or one row of text', caller);
    elseif strcmp(options.quotes, 'all') || (strcmp(options.quotes, 'minimal') && ...
            any(any(value(:) == [options.delimiter '"' char([10 13])])))
        field = ['"' strrep(value, '"', '""') '"'];
    else
        field = value;
    end
    if mod(k, size(fields, 1)) == 0
        fields{k} = [field newline];
    else
        fields{k} = [field options.delimiter];
    end
end
text = ['' fields{:}];
end
