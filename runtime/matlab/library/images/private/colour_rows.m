function colours = colour_rows(caller, image)
%COLOUR_ROWS The pixels of an image or a colour map as rows of three floats.
if size(image, ndims(image)) ~= 3 || ndims(image) > 3
    error(['MATLAB:' caller ':invalidInputSize'], ...
          '%s: an MxNx3 image or a colour map is needed', caller);
end
colours = reshape(image, [], 3);
if ~isfloat(colours)
    colours = im2double(colours);
end
end
