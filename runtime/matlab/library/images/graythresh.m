function [level, effectiveness] = graythresh(image)
%GRAYTHRESH Otsu's threshold, from 0 to 1.
narginchk(1, 1);
counts = imhist(im2uint8(image));
share = cumsum(counts) / numel(image);
moments = cumsum(counts .* (0:255).') / numel(image);
between = (moments(end) * share - moments) .^ 2 ./ (share .* (1 - share));
[level, effectiveness] = deal(0);
if isfinite(max(between))
    level = (mean(find(between == max(between))) - 1) / 255;
    effectiveness = max(between) / var(0:255, counts);
end
end
