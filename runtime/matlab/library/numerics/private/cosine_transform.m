function y = cosine_transform(x, is_inverse, count, dim)
%COSINE_TRANSFORM The orthogonal DCT-II or its inverse, by an FFT of twice the length.
if nargin < 4
    dim = [];
end
[lanes, restore] = as_columns(as_float(x), dim);
if nargin < 3 || isempty(count)
    count = size(lanes, 1);
end
validateattributes(count, {'numeric'}, {'scalar', 'integer', 'nonnegative'}, 'dct', 'the length');
lanes(end + 1:count, :) = 0;
bins = (0:count - 1).';
weights = sqrt((1 + (bins > 0)) / count) .* exp(-0.5i * pi * bins / count);
if is_inverse
    transform = @(part) real(head(fft(weights .* part, 2 * count, 1), count));
else
    transform = @(part) real(weights .* head(fft(part, 2 * count, 1), count));
end
y = transform(real(head(lanes, count)));
if ~isreal(lanes)
    y = complex(y, transform(imag(head(lanes, count))));
end
y = restore(y);
end

function x = head(x, count)
x = x(1:count, :);
end
