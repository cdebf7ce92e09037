function [V, D] = cdf2rdf(V, D)
%CDF2RDF Real block-diagonal form of complex eigenvalues and eigenvectors.
narginchk(2, 2);
paired = find(imag(diag(D)))';
for k = paired(1:2:end)
    if k == size(D, 1) || abs(D(k + 1, k + 1) - D(k, k)') > sqrt(eps(class(D))) * abs(D(k, k))
        error('MATLAB:cdf2rdf:invalidDiagonal', 'cdf2rdf: Conjugate eigenvalues must be adjacent.');
    end
    V(:, [k, k + 1]) = sqrt(2) * [real(V(:, k)), imag(V(:, k))];
    D([k, k + 1], [k, k + 1]) = real(D(k, k)) * eye(2) + imag(D(k, k)) * [0 1; -1 0];
end
end
