function [x, flag, relres, iter, resvec] = pcg(A, b, varargin)
%PCG Preconditioned conjugate gradients, for a Hermitian positive definite system.
narginchk(2, Inf);
[run, x, r] = krylov_begin('pcg', A, b, varargin, false);
p = 0;
rho = 1;
while run.flag == 1 && run.iteration < run.limit
    [run, z] = krylov_precondition(run, r);
    if run.flag ~= 1
        break
    end
    previous = rho;
    rho = real(r' * z);
    p = z + (rho / previous) * p;
    q = run.apply(p);
    curvature = real(p' * q);
    if rho == 0 || ~(curvature > 0)
        run.flag = 4;
        break
    end
    alpha = rho / curvature;
    [run, x, r] = krylov_step(run, x, alpha * p, r - alpha * q, run.iteration + 1);
end
[x, flag, relres, iter, resvec] = krylov_end(run, nargout);
end
