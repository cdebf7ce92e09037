function grey = rgb2gray(rgb)
%RGB2GRAY The luminance of an image or a colour map.
narginchk(1, 1);
weights = [0.298936021293775; 0.587043074451121; 0.114020904255103];
if ndims(rgb) == 3 && size(rgb, 3) == 3
    grey = reshape(reshape(double(rgb), [], 3) * weights, size(rgb, 1), size(rgb, 2));
elseif ismatrix(rgb) && size(rgb, 2) == 3 && isfloat(rgb)
    grey = repmat(double(rgb) * weights, 1, 3);
else
    error('MATLAB:images:rgb2gray:invalidInputSize', 'rgb2gray: an MxNx3 image or a colour map is needed');
end
if isfloat(rgb)
    grey = min(max(grey, 0), 1);
end
grey = cast(grey, class(rgb));
end
