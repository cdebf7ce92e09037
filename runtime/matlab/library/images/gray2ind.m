function [indices, map] = gray2ind(image, count)
%GRAY2IND A grey image as indices into a grey map.
narginchk(1, 2);
if nargin < 2
    count = 64 - 62 * islogical(image);
end
indices = as_indices((count - 1) * min(im2double(image), 1), count);
map = gray(count);
end
