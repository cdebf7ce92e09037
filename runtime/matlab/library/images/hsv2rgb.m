function [rgb, green, blue] = hsv2rgb(hsv)
%HSV2RGB Red, green and blue of an image or a colour map.
narginchk(1, 1);
colours = colour_rows('hsv2rgb', hsv);
sector = mod([5, 3, 1] + 6 * colours(:, 1), 6);
rgb = reshape(colours(:, 3) .* (1 - colours(:, 2) .* max(0, min(min(sector, 4 - sector), 1))), ...
              size(hsv));
if nargout > 1
    [rgb, green, blue] = colour_planes(rgb);
end
end
