function x = fftshift(x, dim)
%FFTSHIFT Moves the zero frequency to the centre.
narginchk(1, 2);
if nargin < 2
    x = circshift(x, floor(size(x) / 2));
else
    x = circshift(x, floor(size(x, dim) / 2), dim);
end
end
