function C = mtimes(A, B)
%MTIMES Scales, or gives the product with an ordinary matrix on every rank.
if ~isa(A, 'blocks') || (isnumeric(B) && isscalar(B))
    C = A .* B;
    return
end
terms = all_gather(A.comm, A.local * B(owned(A), :));
C = sum(cat(3, terms{:}), 3);
