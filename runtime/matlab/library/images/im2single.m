function scaled = im2single(image, varargin)
%IM2SINGLE An image as singles from 0 to 1.
narginchk(1, 2);
scaled = single(im2double(image, varargin{:}));
end
