function angle = subspace(A, B)
%SUBSPACE The largest angle between the ranges of two matrices.
narginchk(2, 2);
A = orth(A);
B = orth(B);
if size(A, 2) < size(B, 2)
    [A, B] = deal(B, A);
end
overlap = A' * B;
angle = atan2(norm(B - A * overlap), min([svd(overlap); 1]));
end
