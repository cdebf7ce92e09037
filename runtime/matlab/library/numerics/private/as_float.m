function x = as_float(x)
%AS_FLOAT The same numbers as single or double.
if ~isfloat(x)
    x = double(x);
end
end
