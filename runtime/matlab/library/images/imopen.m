function opened = imopen(image, mask)
%IMOPEN Erosion and then dilation.
narginchk(2, 2);
opened = imdilate(imerode(image, mask), mask);
end
