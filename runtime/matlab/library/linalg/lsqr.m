function [x, flag, relres, iter, resvec, lsvec] = lsqr(A, b, varargin)
%LSQR Iterative least squares, by Paige and Saunders' bidiagonalisation.
narginchk(2, Inf);
[run, x, r] = krylov_begin('lsqr', A, b, varargin, true);
[u, remaining] = normalise(r);
[v, alpha] = normalise(run.precondition_adjoint(run.apply_adjoint(u)));
if alpha == 0
    run.flag = 0;
elseif ~isfinite(alpha) && run.flag == 1
    run = krylov_precondition(run, run.apply_adjoint(u));
end
[diagonal, above, w, image, norm_estimate] = deal(alpha, 0, 0, 0, 0);
lsvec = zeros(0, 1);
while run.flag == 1 && run.iteration < run.limit
    [run, z] = krylov_precondition(run, v);
    if run.flag ~= 1
        break
    end
    q = run.apply(z);
    [u, beta] = normalise(q - alpha * u);
    norm_estimate = norm([norm_estimate, alpha, beta]);
    [v, alpha] = normalise(run.precondition_adjoint(run.apply_adjoint(u)) - beta * v);
    pivot = hypot(diagonal, beta);
    [c, s] = deal(diagonal / pivot, beta / pivot);
    w = (z - above * w) / pivot;
    image = (q - above * image) / pivot;
    [run, x, r] = krylov_step(run, x, c * remaining * w, r - c * remaining * image, run.iteration + 1);
    [remaining, above, diagonal] = deal(s * remaining, s * alpha, -c * alpha);
    % How far the residual is from orthogonal to the range, which ends an inconsistent system.
    lsvec(end + 1, 1) = abs(diagonal) / norm_estimate;
    if lsvec(end) <= run.tol
        run.flag = 0;
        run.best = struct('x', x, 'residual', norm(r), 'iteration', run.iteration);
    end
end
[x, flag, relres, iter, resvec] = krylov_end(run, nargout);
end

function [v, magnitude] = normalise(v)
magnitude = norm(v);
if magnitude > 0
    v = v / magnitude;
end
end
