function text = describe(value)
% One line with the class, the size and the contents of a value.
text = sprintf('%s%s', class(value), sprintf(':%d', size(value)));
if issparse(value)
    text = ['sparse ' describe(full(value))];
elseif iscell(value)
    text = [text '{' strjoin(cellfun(@describe, value(:)', 'UniformOutput', false), ', ') '}'];
elseif isstruct(value)
    text = [text '(' strjoin(fieldnames(value)', ' ') ')' describe(struct2cell(value(:)'))];
elseif ischar(value)
    text = [text '"' value(:)' '"'];
elseif isinteger(value) && ~isempty(value)
    text = [text sprintf(' %d', value)];
elseif ~isreal(value)
    text = [text sprintf(' %.10g%+.10gi', [real(value(:)), imag(value(:))]')];
elseif ~isempty(value)
    text = [text strrep(sprintf(' %.10g', value), 'NA', 'NaN')];
end
end
