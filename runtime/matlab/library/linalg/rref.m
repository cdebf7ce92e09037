function [A, pivots] = rref(A, tol)
%RREF Reduced row echelon form.
narginchk(1, 2);
if ~isfloat(A)
    A = double(A);
end
[m, n] = size(A);
if nargin < 2
    tol = max(m, n) * eps(class(A)) * norm(A, Inf);
end
pivots = zeros(1, 0);
for col = 1:n
    row = numel(pivots) + 1;
    if row > m
        break
    end
    [largest, at] = max(abs(A(row:m, col)));
    if largest <= tol
        A(row:m, col) = 0;
        continue
    end
    pivots(row) = col;
    scaled = A(row + at - 1, col:n) / A(row + at - 1, col);
    scaled(1) = 1;
    A(row + at - 1, col:n) = A(row, col:n);
    A(:, col:n) = A(:, col:n) - A(:, col) * scaled;
    A(row, col:n) = scaled;
end
end
