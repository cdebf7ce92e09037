function image = mat2gray(A, limits)
%MAT2GRAY A matrix scaled to lie from 0 to 1.
narginchk(1, 2);
image = double(A);
if nargin < 2
    limits = [min(image(:)), max(image(:))];
end
limits = double(limits);
if ~isempty(limits) && limits(1) ~= limits(2)
    image = (image - limits(1)) / (limits(2) - limits(1));
end
image = max(0, min(image, 1));
end
