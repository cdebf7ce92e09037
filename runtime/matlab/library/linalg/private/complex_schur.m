function [U, T] = complex_schur(A)
%COMPLEX_SCHUR A triangular Schur form, which is exactly diagonal for a Hermitian matrix.
if isequal(A, A')
    [U, T] = eig(A);
else
    [U, T] = schur(A, 'complex');
end
end
