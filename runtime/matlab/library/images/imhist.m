function [counts, centres] = imhist(image, count)
%IMHIST The histogram of an image, over the whole range of its class.
narginchk(1, 2);
if nargin < 2
    count = 256 - 254 * islogical(image);
end
validateattributes(count, {'numeric'}, {'scalar', 'integer', 'positive'}, 'imhist', 'the count');
counts = accumarray(round(min(max(im2double(image(:)), 0), 1) * (count - 1)) + 1, 1, [count, 1]);
centres = linspace(0, 1, count).';
if isinteger(image)
    centres = linspace(double(intmin(class(image))), double(intmax(class(image))), count).';
end
if nargout == 0
    error('Isthmus:unsupported', 'imhist: drawing is not supported; give its outputs to bar');
end
end
