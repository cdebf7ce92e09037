function A = sample(m, n, is_complex)
% An irregular matrix of full rank, the same everywhere.
A = reshape(sin((1:m * n) .^ 2), m, n);
if nargin > 2 && is_complex
    A = A + 1i * reshape(cos((1:m * n) .^ 3), m, n);
end
end
