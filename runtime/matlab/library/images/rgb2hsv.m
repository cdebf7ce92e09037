function [hsv, saturation, value] = rgb2hsv(rgb)
%RGB2HSV Hue, saturation and value of an image or a colour map.
narginchk(1, 1);
colours = colour_rows('rgb2hsv', rgb);
[value, top] = max(colours, [], 2);
span = value - min(colours, [], 2);
turns = colours(:, [2, 3, 1]) - colours(:, [3, 1, 2]);
hue = mod((2 * (top - 1) + sum(turns .* (top == 1:3), 2) ./ span) / 6, 1);
saturation = span ./ value;
hue(span == 0) = 0;
saturation(span == 0) = 0;
hsv = reshape([hue, saturation, value], size(rgb));
if nargout > 1
    [hsv, saturation, value] = colour_planes(hsv);
end
end
