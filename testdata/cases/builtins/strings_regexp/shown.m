function text = shown(value)
% A value as one line. Empty values show only their class.
if isempty(value)
    text = ['empty ' class(value)];
elseif iscell(value)
    items = cellfun(@shown, value, 'UniformOutput', false);
    text = sprintf('%dx%d{%s}', size(value, 1), size(value, 2), strjoin(items(:)', ', '));
elseif isstruct(value)
    text = [shown(fieldnames(value)) shown(struct2cell(value))];
elseif ischar(value)
    text = ['<' value '>'];
else
    text = mat2str(value);
end
end
