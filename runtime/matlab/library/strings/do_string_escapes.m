function text = do_string_escapes(escaped)
%DO_STRING_ESCAPES Replaces escapes such as \n by their chars.
narginchk(1, 1);
text = char(compose(escaped));
end
