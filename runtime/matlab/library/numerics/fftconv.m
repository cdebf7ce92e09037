function c = fftconv(a, b, ~)
%FFTCONV Convolution of two vectors by the FFT.
narginchk(2, 3);
if ~isvector(a) || ~isvector(b)
    error('Octave:invalid-input-arg', 'fftconv: both arguments must be vectors');
end
count = numel(a) + numel(b) - 1;
c = ifft(fft(a(:), count, 1) .* fft(b(:), count, 1));
if isreal(a) && isreal(b)
    c = real(c);
end
if isrow(b) && (~isscalar(b) || isrow(a))
    c = c.';
end
end
