function [x, flag, relres, iter, resvec] = bicg(A, b, varargin)
%BICG Biconjugate gradients.
narginchk(2, Inf);
[run, x, r] = krylov_begin('bicg', A, b, varargin, true);
shadow = r;
[p, shadow_p, rho] = deal(0, 0, 1);
while run.flag == 1 && run.iteration < run.limit
    [run, z] = krylov_precondition(run, r);
    if run.flag ~= 1
        break
    end
    previous = rho;
    rho = shadow' * z;
    p = z + (rho / previous) * p;
    shadow_p = run.precondition_adjoint(shadow) + (rho / previous)' * shadow_p;
    q = run.apply(p);
    alpha = rho / (shadow_p' * q);
    shadow = shadow - alpha' * run.apply_adjoint(shadow_p);
    [run, x, r] = krylov_step(run, x, alpha * p, r - alpha * q, run.iteration + 1);
end
[x, flag, relres, iter, resvec] = krylov_end(run, nargout);
end
