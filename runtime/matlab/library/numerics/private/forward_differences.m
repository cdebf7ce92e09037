function jacobian = forward_differences(f, x, value, steps)
%FORWARD_DIFFERENCES The Jacobian of F, whose VALUE at the column X is a column.
jacobian = zeros(numel(value), numel(x));
for k = 1:numel(x)
    moved = x;
    moved(k) = x(k) + steps(k);
    jacobian(:, k) = (f(moved) - value) / (moved(k) - x(k));
end
end
