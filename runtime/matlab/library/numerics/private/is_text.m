function tf = is_text(value)
%IS_TEXT True for a char array or a string.
tf = ischar(value) || isstring(value);
end
