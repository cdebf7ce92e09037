function unusual_operands(n)
% On each pass an operand is something that the inline loop must leave to general code.
operands = {1:n, (1:n)', -(1:n), 3, NaN(1, n), int8(1:n), (1:n) * 1i, 1:2, -Inf(1, n)};
for k = 1:numel(operands)
    y = ones(1, n);
    v = operands{k};
    try
        z = y + 2 * v;
        fprintf('%s %dx%d %g', class(z), size(z), max(real(v(1:end))));
        y(1:n) = sqrt(double(v));
        fprintf(' %.6g %d\n', sum(abs(y)), isreal(y));
    catch
        fprintf(' failed, with y %g\n', sum(y));
    end
end
end
