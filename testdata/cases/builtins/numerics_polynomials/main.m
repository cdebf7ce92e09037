% Polynomials, piecewise polynomials and interpolation.
p = [2 -3 0 5]; x = [0 1 2.5 3 4.5 7]; y = [1 3 2 2 8 -1]; q = [-1 0 0.4 2.9 7 8 NaN];
show('polyval', polyval(p, [1 2; NaN -1]), polyval(p', 1i), polyval([], [1 2]), polyval(p, []), polyval(single(p), cat(3, 1, 2)), polyvalm(p, [1 2; 3 4]));
[fit, S, mu] = polyfit(x, y, 2);
[value, delta] = polyval(fit, [1 5], S, mu);
show('polyfit', fit, abs(S.R), S.df, S.normr, mu(:), value, delta, polyfit(x', y' * 1i, 1), polyfit(x, y, 0));
show('poly', poly([]), poly([1 2 3]), poly([1+1i 1-1i]), poly([1i 2]), poly([1 2; 3 4]), sort(roots([0 1 -3 2 0])), sort(roots([1 0 4])), size(roots(3), 1));
[top, bottom] = polyder([1 2], [1 0 3]);
show('calculus', polyder(p), polyder(4), polyder([3 1 NaN 7]), polyfit([], [], 1), polyder(p, [1 1]), top, bottom, polyint(p), polyint(p, 7));
[quotient, remainder] = deconv([2 7 4 9], [1 3]);
[none, whole] = deconv([1 2], [1 2 3]);
show('deconv', quotient, remainder, none, whole);
[r, poles, direct] = residue([1 0 0 1 2], [1 7 15 9]);
[b, a] = residue(r, poles, direct);
show('residue', sortrows([poles, r]), direct, b, a);
for method = {'linear', 'nearest', 'previous', 'next', 'pchip', 'spline'}
    m = method{1};
    show(m, interp1(x, y, q(1:6), m, -7), interp1(x, [y; y .^ 2]', [0.5; 4], m), interp1(x, y * (1 + 2i), [1 2; 3 4], m));
end
show('interp1', isnan(interp1(x, y, q)), interp1(x, y, q(1:6), 'linear', 'extrap'), interp1(y, 1.5), interp1(fliplr(x), y, 2), ...
     interp1(x, y, []), interp1(single(x), single(y), 2), interp1(x, cat(3, [y' x'], [x' y']), [1 2]));
for f = {@spline, @pchip}
    [breaks, coefs, pieces, order, dim] = unmkpp(f{1}(x, y));
    show('pieces', breaks, coefs, pieces, order, dim, f{1}(x, y, q), f{1}(x, [y; x .^ 2], [0.5 6]), f{1}(1:3, [1 4 2], [0 2.5]), f{1}([0 2], [1 5], 0.5));
end
show('ends', spline(x, [0 y 2], q), ppval(mkpp([0 1 3], [1 0; 2 1]), [0.5 1; 2 4]), ppval(interp1(x, y, 'spline', 'pp'), 2));
[X, Y] = meshgrid([0 1 3 4], [1 2 4 5 7]); V = sin(X) + X .* Y .^ 2;
for method = {'linear', 'nearest'}
    show(method{1}, interp2(X, Y, V, [0.4 2.2], [1.2; 6.5; 3.1], method{1}), interp2(V, [1.4 2.2; 3 4], [1 2.7; 4.1 5], method{1}));
end
cube = reshape(1:24, 2, 3, 4) .^ 2;
show('grids', interp2([1 2; 3 5]), interp2([1 2; 3 5], 2), interp2(X(1, :), Y(:, 1), V, [2 9], [3 3], 'linear', 0), ...
     interp3(cube, [1.5 3], [1.2 2], [2.5 4]), interpn(1:2, 1:3, 2:2:8, cube, [1.5 2], [1.2 2], [2.5 4]));
show('interpft', real(interpft(y, 9)), interpft(y(1:5)', 10), interpft([y; x], 12, 2));
refused(@() polyval([1 2; 3 4], 1), @() polyfit(1:3, 1:4, 1), @() roots([1 NaN]), @() interp1(1:3, 1:4, 2), @() interp1(1, 1, 1), ...
        @() interp1(x, y, 2, 'quintic'), @() interp2(1:3, 1:3, V, 1, 1), @() ppval(1, 2), @() polyvalm(p, [1 2]));
