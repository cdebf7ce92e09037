function D = diagonal_for(name, m, n, rc)
% A diagonal matrix whose reciprocal condition number is the scalar RC, or which holds the vector RC.
count = min(m, n);
if isscalar(rc) && rc > 0 && rc <= 1
    rc = rc .^ ((0:count - 1) / max(count - 1, 1));
elseif isscalar(rc) || numel(rc) > count
    error('Isthmus:sprand:condition', ...
        '%s: give a reciprocal condition number up to 1, or at most %d values', name, count);
end
D = sparse(1:numel(rc), 1:numel(rc), rc, m, n);
end
