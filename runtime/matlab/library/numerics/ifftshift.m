function x = ifftshift(x, dim)
%IFFTSHIFT Moves the zero frequency back from the centre.
narginchk(1, 2);
if nargin < 2
    x = circshift(x, ceil(size(x) / 2));
else
    x = circshift(x, ceil(size(x, dim) / 2), dim);
end
end
