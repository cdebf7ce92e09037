function [first, second, third] = colour_planes(image)
%COLOUR_PLANES The planes of an image, or the columns of a colour map.
planes = num2cell(image, 1:ndims(image) - 1);
[first, second, third] = planes{:};
end
