function bytes = im2uint8(image)
%IM2UINT8 An image as bytes.
narginchk(1, 1);
bytes = uint8(255 * im2double(image));
end
