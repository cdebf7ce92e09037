function grey = im2gray(image)
%IM2GRAY The luminance of a colour image. A grey one stays as it is.
narginchk(1, 1);
grey = image;
if ~ismatrix(image)
    grey = rgb2gray(image);
end
end
