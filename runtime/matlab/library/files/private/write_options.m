function options = write_options(caller, name, pairs)
%WRITE_OPTIONS The file name and the options of writematrix and writecell.
options = struct('name', char(name), 'delimiter', ',', 'mode', 'w', 'quotes', 'minimal', 'encoding', 'UTF-8');
[~, ~, extension] = fileparts(options.name);
if isempty(extension)
    options.name = [options.name '.txt'];
elseif strncmpi(extension, '.xls', 4)
    error('Isthmus:unsupported', '%s: spreadsheets are not supported; write a .csv file', caller);
end
if mod(numel(pairs), 2) ~= 0
    error('MATLAB:InputParser:ParamMissingValue', '%s: options come as names and values', caller);
end
for k = 1:2:numel(pairs)
    key = lower(char(pairs{k}));
    value = pairs{k + 1};
    if strcmp(key, 'delimiter')
        named = strcmp(value, {'comma', 'space', 'tab', 'semi', 'bar'});
        chars = sprintf(', \t;|');
        options.delimiter = strrep(char(value), '\t', chars(3));
        if any(named)
            options.delimiter = chars(named);
        end
    elseif strcmp(key, 'writemode') && strcmpi(value, 'append')
        options.mode = 'a';
    elseif strcmp(key, 'quotestrings') && (ischar(value) || isstring(value))
        options.quotes = validatestring(char(value), {'minimal', 'all', 'none'});
    elseif strcmp(key, 'quotestrings')
        choices = {'none', 'all'};
        options.quotes = choices{1 + logical(value)};
    elseif strcmp(key, 'encoding')
        options.encoding = char(value);
    elseif ~(strcmp(key, 'writemode') && strcmpi(value, 'overwrite')) && ~(strcmp(key, 'filetype') && strcmpi(value, 'text'))
        error('Isthmus:unsupported', '%s: this use of the option ''%s'' is not supported', caller, pairs{k});
    end
end
end
