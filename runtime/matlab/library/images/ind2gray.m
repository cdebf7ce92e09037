function grey = ind2gray(indices, map)
%IND2GRAY The luminance of an indexed image.
narginchk(2, 2);
grey = rgb2gray(ind2rgb(indices, map));
if isinteger(indices)
    grey = cast(grey * double(intmax(class(indices))), class(indices));
end
end
