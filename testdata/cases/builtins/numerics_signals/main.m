% Calculus on samples, transforms, windows and plane geometry.
A = [1 4 9 7; 2 0 5 5; 8 3 1 6]; N = reshape(mod((1:60) .^ 2, 17), 3, 4, 5); t = [0 1 3 7];
for f = {@trapz, @cumtrapz}
    show('trapz', f{1}(A), f{1}(t, A, 2), f{1}(0.5, A(1, :)), f{1}(t * 1i, t + 1i), f{1}(single(t)), f{1}([1 NaN 2]), f{1}(1, N(1:2, 1:2, :), 3));
end
[gx, gy] = gradient(A, t, [1 2 5]);
[~, ~, gz] = gradient(N(1:2, 1:2, :), 2);
show('gradient', gradient(t), gradient(t', 0.5), gradient(A * 1i), gx, gy, gz, del2(magic(4)), del2(magic(5), 0.5, 2));
[turn, speed] = curl(A, A .^ 2);
show('fields', divergence(A, A .^ 2), turn, speed, sum(divergence(N, N, -N), 3));
show('unwrap', unwrap([0 4 8 1 -9]), unwrap(A), unwrap(A, [], 2), unwrap([0 4 12], 5));
show('shifts', fftshift(A), ifftshift(A), fftshift(A, 2), ifftshift((1:5)', 1), fftshift('abc'), fftshift(N(1, 1:2, :)));
F = fftn(N);
show('fftn', F(2:7:end), fftn(A), fftn(N(1, 1:2, 1:3)), fftn(A, [2 3]), isreal(ifftn(F)), norm(reshape(ifftn(F) - N, [], 1)), ifftn(N(1:2, 1:2, 1:3) * 1i));
for shape = {'full', 'same', 'valid'}
    show(shape{1}, convn(N(1:2, 1:2, 1:3), N(1, 1:2, 1:2), shape{1}), convn(A, [1 2], shape{1}));
end
show('windows', hamming(5), hamming(4, 'periodic'), blackman(6), bartlett(5), hamming(1), sinc([0 0.5 2]));
[h, w] = freqz([1 2], [1 -0.5], 4);
show('freqz', h, w, freqz([1 1], 1, 4, 'whole'), freqz([1 1], [1 0.2], [10 20], 100));
show('detrend', detrend(t), detrend(A), detrend(t', 'constant'), detrend(t, 2));
show('filters', fftfilt([1 2], t), fftfilt([1 -1], A), cplxpair([2, 1+1i, -3, -1-2i, 1-1i, -1+2i]));
[inside, edge] = inpolygon([1 2 5 0 3], [1 0 5 0 2.9], [0 4 4 2 0], [0 0 3 1 3]);
show('plane', polyarea([0 4 4 0], [0 0 3 3]), polyarea(A, A .^ 2), inside, edge, convhull([0 4 1 4 0 2], [0 0 1 3 3 5]), ...
     rectint([0 0 2 2; 5 5 1 1], [1 1 3 3]), peaks(3));
refused(@() trapz(1:3, 1:4), @() gradient(A, 1:2, 1:3), @() convn(A, A, 'half'), @() polyarea(1:3, 1:4), @() fftn(N, [2 2]));
