function value = option_value(options, name, value)
%OPTION_VALUE A field of a struct of options, unless it is absent or empty. A string becomes char.
if ~isstruct(options) && ~isempty(options)
    error('MATLAB:optimget:Arg1NotStruct', 'The options must be a struct, not a %s.', ...
          class(options));
end
if isfield(options, name) && ~isempty(options.(name))
    value = options.(name);
    if isstring(value)
        value = char(value);
    end
end
end
