function words = im2uint16(image)
%IM2UINT16 An image in 16 bits.
narginchk(1, 1);
words = uint16(65535 * im2double(image));
end
