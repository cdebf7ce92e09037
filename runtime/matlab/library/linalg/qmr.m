function [x, flag, relres, iter, resvec] = qmr(A, b, varargin)
%QMR Quasi-minimal residuals.
% It smooths the iterates of biconjugate gradients, as Zhou and Walker showed that it may.
narginchk(2, Inf);
[run, x, r] = krylov_begin('qmr', A, b, varargin, true);
[rough, shadow, weight] = deal(r, r, 1 / norm(r) ^ 2);
[p, shadow_p, rho, lead] = deal(0, 0, 1, 0);
while run.flag == 1 && run.iteration < run.limit
    [run, z] = krylov_precondition(run, rough);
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
    rough = rough - alpha * q;
    lead = lead + alpha * p;  % of the rough iterate over x
    share = 1 / (1 + weight * norm(rough) ^ 2);
    weight = weight + 1 / norm(rough) ^ 2;
    [run, x, r] = krylov_step(run, x, share * lead, r + share * (rough - r), run.iteration + 1);
    lead = (1 - share) * lead;
end
[x, flag, relres, iter, resvec] = krylov_end(run, nargout);
end
