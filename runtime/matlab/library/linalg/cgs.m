function [x, flag, relres, iter, resvec] = cgs(A, b, varargin)
%CGS Conjugate gradients squared.
narginchk(2, Inf);
[run, x, r] = krylov_begin('cgs', A, b, varargin, false);
shadow = r;
[p, q, rho] = deal(0, 0, 1);
while run.flag == 1 && run.iteration < run.limit
    previous = rho;
    rho = shadow' * r;
    beta = rho / previous;
    u = r + beta * q;
    p = u + beta * (q + beta * p);
    [run, z] = krylov_precondition(run, p);
    if run.flag ~= 1
        break
    end
    v = run.apply(z);
    alpha = rho / (shadow' * v);
    q = u - alpha * v;
    step = alpha * run.precondition(u + q);
    [run, x, r] = krylov_step(run, x, step, r - run.apply(step), run.iteration + 1);
end
[x, flag, relres, iter, resvec] = krylov_end(run, nargout);
end
