function E = expm(A)
%EXPM Matrix exponential.
% Scaling and squaring of the [13/13] Pade approximant, with Al-Mohy and Higham's choice of scale.
narginchk(1, 1);
require_square('expm', A);
A = full(A) * 1;
if isa(A, 'single')
    E = single(expm(double(A)));
elseif nnz(A) == nnz(diag(A))
    E = diag(exp(diag(A)));
elseif ~all(isfinite(A(:)))
    E = NaN(size(A));
elseif isequal(A, A')
    [V, d] = eig(A, 'vector');
    E = (V .* exp(d')) * V';
    E = (E + E') / 2;
else
    halvings = halvings_for(A);
    E = pade(A / 2 ^ halvings);
    for k = 1:halvings
        E = E * E;
    end
end
end

% Norms of powers, unlike the norm, do not overscale a matrix that is far from normal.
function halvings = halvings_for(A)
limit = 4.25;
magnitude = norm(A, 1);
halvings = 0;
if magnitude <= limit
    return
end
A = A / magnitude;
A2 = A * A;
A4 = A2 * A2;
reach = magnitude * max(norm(A4, 1) ^ (1 / 4), norm(A4 * A2, 1) ^ (1 / 6));
sums = ones(1, size(A, 1));
A = abs(A);
for k = 1:27
    sums = sums * A;
end
% The leading term of the error is 8.83e-36 * A^27, which must stay below the rounding error.
for_rounding = log2(magnitude) + log2(8.83e-36 * max(sums) / (eps / 2)) / 26;
halvings = ceil(max([0, log2(reach / limit), for_rounding]));
end

function E = pade(A)
c = cumprod([1, (13:-1:1) ./ ((26:-1:14) .* (1:13))]);
I = eye(size(A));
A2 = A * A;
A4 = A2 * A2;
A6 = A4 * A2;
odd = A * (A6 * (c(14) * A6 + c(12) * A4 + c(10) * A2) + c(8) * A6 + c(6) * A4 + c(4) * A2 + c(2) * I);
even = A6 * (c(13) * A6 + c(11) * A4 + c(9) * A2) + c(7) * A6 + c(5) * A4 + c(3) * A2 + I;
% The denominator is never singular, but that of a badly scaled matrix may look so.
state = warning('off', 'MATLAB:nearlySingularMatrix');
E = I + (even - odd) \ (2 * odd);
warning(state);
end
