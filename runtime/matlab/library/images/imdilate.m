function dilated = imdilate(image, mask)
%IMDILATE The greatest value under a reflected matrix of zeros and ones, at each pixel.
narginchk(2, 2);
mask = rot90(padarray(mask, 1 - mod(size(mask), 2), 0, 'pre'), 2); % odd sizes keep their centre
if isfloat(image)
    dilated = -imerode(-image, mask);
else
    dilated = imcomplement(imerode(imcomplement(image), mask));
end
end
