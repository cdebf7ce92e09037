% Octave's core lacks these. The expected values are from scipy.signal, scipy.fft and scipy.ndimage.
x = sin((1:20)' .^ 2);
[p, f] = pwelch(x, 8, 3, 8, 10); show('pwelch', p, f);
show('two-sided', pwelch([x, x .^ 2], kaiser(7, 2), [], 7, 2, 'twosided', 'power'));
[~, ~, t, p] = spectrogram(x', rectwin(6), 2, 6, 4); show('spectrogram', t, p);
show('hilbert', imag(hilbert(x(1:6))), imag(hilbert(x(1:5)')));
show('dct', dct(x(1:5)), idct(x(1:4)', 6), dct2(magic(3)), idct2([1 2 3; 4 5 7]));
show('xcov', xcov(x(1:3), x(4:6)));
show('rates', upsample([1 2], 3, 1), downsample(x(1:7), 3), mag2db(3), db2mag(3), pow2db(3), db2pow(3));
image = uint8(mod((1:5)' * (3:8) * 37, 251));
show('pad', padarray([1 2 3], [0 4], 'symmetric'), padarray([1 2], [1 1], 9, 'pre'), padarray([1 2 3], [0 2], 'circular', 'post'));
show('imfilter', imfilter(image, fspecial('sobel'), 'replicate'), imfilter(double(image), [1 2; 3 5]), ...
     imfilter(double(image), [1 2 4], 'conv', 'circular'));
show('gauss', imgaussfilt(double(image), 1));
show('median', medfilt2(image), medfilt2(image, [1 3], 'symmetric'));
show('morphology', imerode(image, [1 1 0; 0 1 0; 0 0 0]), imdilate(image, [1 1 0; 0 1 0; 0 0 0]), imdilate(image > 200, ones(1, 3)), ...
     imopen(double(image), ones(3)));
show('labels', bwlabel(image > 140), bwlabel(image > 140, 4));
show('enlarged', imresize(double(image(1:2, 1:3)), 2, 'bilinear'), imresize(image(1:2, 1:2), [4 NaN], 'nearest'));
