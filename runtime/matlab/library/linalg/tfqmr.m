function [x, flag, relres, iter, resvec] = tfqmr(A, b, varargin)
%TFQMR Freund's transpose-free quasi-minimal residual method.
narginchk(2, Inf);
[run, x, r] = krylov_begin('tfqmr', A, b, varargin, false);
[shadow, w, u] = deal(r);
[tau, rho] = deal(norm(r), r' * r);
[direction, image, carried, lag] = deal(0);
is_first_half = true;
while run.flag == 1 && run.iteration < run.limit
    [run, z] = krylov_precondition(run, u);
    if run.flag ~= 1
        break
    end
    product = run.apply(z);
    if is_first_half
        v = product + carried;
        alpha = rho / (shadow' * v);
    end
    w = w - alpha * product;
    direction = z + lag / alpha * direction;
    image = product + lag / alpha * image;
    theta = norm(w) / tau;
    eta = alpha / (1 + theta ^ 2);
    [tau, lag] = deal(tau * theta / sqrt(1 + theta ^ 2), theta ^ 2 * eta);
    [run, x, r] = krylov_step(run, x, eta * direction, r - eta * image, run.iteration + 0.5);
    if is_first_half
        u = u - alpha * v;
    else
        beta = shadow' * w / rho;
        [rho, u, carried] = deal(beta * rho, w + beta * u, beta * (product + beta * v));
    end
    is_first_half = ~is_first_half;
end
run.best.iteration = ceil(run.best.iteration);
[x, flag, relres, iter, resvec] = krylov_end(run, nargout);
end
