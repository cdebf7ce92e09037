function solve = ode_linear_solver(mass, weight, jacobian)
%ODE_LINEAR_SOLVER A function that divides by MASS - WEIGHT * JACOBIAN, which is factored once.
matrix = -weight * jacobian;
if isscalar(mass)
    diagonal = 1:size(matrix, 1) + 1:numel(matrix);
    matrix(diagonal) = matrix(diagonal) + mass;
else
    matrix = matrix + mass;
end
if ~all(isfinite(sum(matrix, 2)))
    solve = @(b) NaN(size(b));
    return
end
% Rows of one size keep stiffness from looking like singularity.
scale = 1 ./ max(full(max(abs(matrix), [], 2)), realmin);
[lower, upper, order] = lu(scale .* matrix, 'vector');
scale = scale(order);
solve = @(b) upper \ (lower \ (scale .* b(order)));
end
