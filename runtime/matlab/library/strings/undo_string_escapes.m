function escaped = undo_string_escapes(text)
%UNDO_STRING_ESCAPES Writes control chars, quotes and backslashes as escapes.
narginchk(1, 1);
escaped = replace(text, num2cell(char([0 7:13 34 92])), ...
                  {'\0', '\a', '\b', '\t', '\n', '\v', '\f', '\r', '\"', '\\'});
end
