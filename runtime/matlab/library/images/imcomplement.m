function negative = imcomplement(image)
%IMCOMPLEMENT The negative of an image.
narginchk(1, 1);
if islogical(image)
    negative = ~image;
elseif isinteger(image)
    negative = bitcmp(image);
else
    negative = 1 - image;
end
end
