function R = sprandsym(n, density, rc, kind)
%SPRANDSYM A symmetric sparse random matrix, by size and density or by pattern.
narginchk(1, 4);
if nargin == 1
    R = sprandn(tril(n));
    R = R + tril(R, -1)';
elseif nargin == 2
    R = tril(sprandn(n, n, density));
    R = R + tril(R, -1)';
elseif nargin == 3 || kind == 1
    R = diagonal_for('sprandsym', n, n, rc);
    if nargin == 3 && isscalar(rc)
        R = R .* sign(randn(n, 1));
    end
    R = rotated(R, density, true);
else
    error('Isthmus:unsupported', 'sprandsym: only kind 1 is supported');
end
end
