% Colours, spectra, ranks and small conveniences that Octave has too.
colours = [1 0 0; 0.2 0.5 0.7; 0.3 0.3 0.3; 0.9 0.1 0.6; 0 0 0; 0.1 0.8 0.2];
disp(rgb2hsv(colours)); disp(hsv2rgb(colours)); disp(rgb2hsv(uint8(cat(3, 10, 200, 90))));
disp(gray2ind([0 0.4 1], 16)); disp(ind2gray(uint8([0 1]), [0 0 0; 1 1 1]));
x = sin((1:9)' .^ 2);
[p, f] = periodogram(x, hamming(9), 10, 4); disp([p, f]);
disp(periodogram(x, [], 12, 'twosided')'); disp(size(periodogram(x)));
fprintf('%s\n', mat2str(fftconv([1 2], [1 1 3]), 5), mat2str(fftconv([1; 2], [1; 3]), 5));
disp(ranks([3 1 2 2])); disp(ranks([3 1; 2 2], 2)); disp(spearman(x, x .^ 2)); disp(kendall(x, x .^ 2));
disp(moment([1 2 3 9], 3));
c = {1, 'a'; {2, 'b'}, [1 2]};
celldisp(c); celldisp({5}, 'named');
disp(nthargout(2, @max, [1 5 2])); disp(nthargout([2 1], 3, @size, ones(2, 3, 4)));
disp(calendar(2024, 2));
lists = containers.Map();
lists('a') = [];
lists('a') = [lists('a'), 1];
disp(lists('a'));
