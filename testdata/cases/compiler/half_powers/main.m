% Powers of a long array that a square root gives, beside the same powers of its scalars.
x = [0, -0, Inf, NaN, 5e-324, 1e-310, realmax, 1e205, 1e210, 10 .^ linspace(-300, 300, 200)];
for p = [0.5, 1.5, -0.5, -1.5]
    together = x .^ p;
    apart = arrayfun(@(t) t ^ p, x);
    is_near = together == apart | abs(together - apart) <= 3 * eps(apart);
    fprintf('%g: %g %g %g %g, %d near\n', p, together(1:4), sum(is_near));
end
% A perfect power has its exact root, which Octave misses by an ulp.
fprintf('%g ', nthroot([27, -8, 2^-900], 3) == [3, -2, 2^-300], nthroot(49, 2) == 7);
fprintf('\n');
