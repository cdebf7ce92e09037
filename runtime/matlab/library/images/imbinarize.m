function mask = imbinarize(image, level)
%IMBINARIZE True above a threshold from 0 to 1, which is Otsu's by default.
narginchk(1, 2);
if nargin < 2 || (~isnumeric(level) && ~isempty(validatestring(level, {'global'}, 'imbinarize')))
    level = graythresh(image);
end
mask = im2double(image) > level;
end
