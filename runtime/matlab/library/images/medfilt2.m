function filtered = medfilt2(image, varargin)
%MEDFILT2 The median of each pixel's neighbourhood.
narginchk(1, 3);
validateattributes(image, {'numeric', 'logical'}, {'2d'}, 'medfilt2', 'the image');
is_size = cellfun(@isnumeric, varargin);
shape = [varargin(is_size), {[3, 3]}];
border = 0;
if ~all(is_size) && strcmp(validatestring(varargin{~is_size}, {'zeros', 'symmetric'}), 'symmetric')
    border = 'symmetric';
end
layers = arrayfun(neighbours(image, true(shape{1}), border), 1:prod(shape{1}), 'UniformOutput', ...
                  false);
filtered = median(cat(3, layers{:}), 3);
end
