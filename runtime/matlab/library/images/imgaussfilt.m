function blurred = imgaussfilt(image, sigma, varargin)
%IMGAUSSFILT Gaussian blur.
narginchk(1, 6);
if nargin < 2
    sigma = 0.5;
end
options = struct('FilterSize', 2 * ceil(2 * sigma) + 1, 'Padding', 'replicate');
for k = 1:2:numel(varargin)
    options.(validatestring(varargin{k}, fieldnames(options), 'imgaussfilt')) = varargin{k + 1};
end
blurred = imfilter(double(image), fspecial('gaussian', [options.FilterSize(1), 1], sigma(1)), ...
                   options.Padding);
blurred = imfilter(blurred, fspecial('gaussian', [1, options.FilterSize(end)], sigma(end)), ...
                   options.Padding);
blurred = cast(blurred, class(image));
end
