function [x, flag, relres, iter, resvec] = bicgstab(A, b, varargin)
%BICGSTAB Stabilised biconjugate gradients, which counts half iterations.
narginchk(2, Inf);
[run, x, r] = krylov_begin('bicgstab', A, b, varargin, false);
shadow = r;
[p, v, rho, alpha, omega] = deal(0, 0, 1, 1, 1);
while run.flag == 1 && run.iteration < run.limit
    previous = rho;
    rho = shadow' * r;
    p = r + (rho / previous) * (alpha / omega) * (p - omega * v);
    [run, z] = krylov_precondition(run, p);
    if run.flag ~= 1
        break
    end
    v = run.apply(z);
    alpha = rho / (shadow' * v);
    [run, x, r] = krylov_step(run, x, alpha * z, r - alpha * v, run.iteration + 0.5);
    if run.flag ~= 1
        break
    end
    z = run.precondition(r);
    t = run.apply(z);
    omega = (t' * r) / (t' * t);
    [run, x, r] = krylov_step(run, x, omega * z, r - omega * t, run.iteration + 0.5);
end
[x, flag, relres, iter, resvec] = krylov_end(run, nargout);
end
