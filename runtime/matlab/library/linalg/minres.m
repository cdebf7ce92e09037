function [x, flag, relres, iter, resvec] = minres(A, b, varargin)
%MINRES Minimal residuals, for a Hermitian system.
narginchk(2, Inf);
[run, x, r] = krylov_begin('minres', A, b, varargin, false);
% Lanczos vectors v; directions w and their images A*w; the last two rotations, newest first.
[v, v_old, w, w_old, image, image_old] = deal(r, 0, 0, 0, 0, 0);
[c, s] = deal([1 1], [0 0]);
if run.flag == 1
    [run, z, beta] = measure(run, v);
    remaining = beta;
end
while run.flag == 1 && run.iteration < run.limit
    v = v / beta;
    z = z / beta;
    q = run.apply(z);
    alpha = real(z' * q);
    [v, v_old] = deal(q - alpha * v - beta * v_old, v);
    [run, z_next, beta_next] = measure(run, v);
    if run.flag ~= 1
        break
    end
    far = s(2) * beta;
    near = c(1) * c(2) * beta + s(1) * alpha;
    diagonal = c(1) * alpha - s(1) * c(2) * beta;
    pivot = hypot(diagonal, beta_next);
    c = [diagonal / pivot, c(1)];
    s = [beta_next / pivot, s(1)];
    [w, w_old] = deal((z - near * w - far * w_old) / pivot, w);
    [image, image_old] = deal((q - near * image - far * image_old) / pivot, image);
    distance = c(1) * remaining;
    [run, x, r] = krylov_step(run, x, distance * w, r - distance * image, run.iteration + 1);
    [remaining, z, beta] = deal(-s(1) * remaining, z_next, beta_next);
end
if run.flag == 5
    error('MATLAB:minres:notPosDef', 'minres: The preconditioner must be positive definite.');
end
[x, flag, relres, iter, resvec] = krylov_end(run, nargout);
end

function [run, z, magnitude] = measure(run, v)
[run, z] = krylov_precondition(run, v);
magnitude = sqrt(real(v' * z));
if ~isreal(magnitude)
    run.flag = 5;
end
end
