function require_square(name, A)
%REQUIRE_SQUARE Raises an error unless A is a square matrix of floating-point numbers.
if ~isfloat(A) && ~islogical(A)
    error('MATLAB:UndefinedFunction', '%s: The matrix must be single or double, not %s.', name, class(A));
elseif ~ismatrix(A) || size(A, 1) ~= size(A, 2)
    error('MATLAB:square', '%s: Matrix must be square.', name);
end
end
