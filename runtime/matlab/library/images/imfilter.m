function filtered = imfilter(image, weights, varargin)
%IMFILTER Correlates or convolves an image with a kernel, and keeps its class.
narginchk(2, 5);
is_option = cellfun(@(arg) any(strcmp(arg, {'same', 'full', 'corr', 'conv'})), varargin);
border = [varargin(~is_option), {0}];
shape = size(weights);
if ~any(strcmp(varargin, 'conv'))
    weights = reshape(weights(end:-1:1), shape);
end
filtered = convn(padarray(double(image), shape - 1, border{1}), double(weights), 'valid');
if ~any(strcmp(varargin, 'full'))
    skipped = [floor(shape / 2), zeros(1, ndims(image))];
    kept = arrayfun(@(dim) skipped(dim) + (1:size(image, dim)), 1:ndims(filtered), ...
                    'UniformOutput', false);
    filtered = filtered(kept{:});
end
if islogical(image)
    filtered = filtered >= 0.5;
end
filtered = cast(filtered, class(image));
end
