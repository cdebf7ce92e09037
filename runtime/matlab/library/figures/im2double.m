function scaled = im2double(image, indexed)
%IM2DOUBLE An image as doubles from 0 to 1.
narginchk(1, 2);
scaled = double(image);
if isinteger(image) && nargin > 1 && strcmpi(indexed, 'indexed')
    scaled = scaled + 1;
elseif isinteger(image)
    black = double(intmin(class(image)));
    scaled = (scaled - black) / (double(intmax(class(image))) - black);
end
end
