function y = fftfilt(b, x, ~)
%FFTFILT Applies a finite impulse response, through Fourier transforms.
narginchk(2, 3);
if ~isvector(b)
    error('Isthmus:unsupported', 'fftfilt: a matrix of filters is not supported');
end
[lanes, restore] = as_columns(x, []);
padded = 2 ^ nextpow2(size(lanes, 1) + numel(b) - 1);
y = ifft(fft(lanes, padded, 1) .* fft(b(:), padded, 1), [], 1);
if isreal(b) && isreal(x)
    y = real(y);
end
y = restore(y(1:size(lanes, 1), :));
end
