function shifted = neighbours(image, mask, border)
%NEIGHBOURS A function of k that gives each pixel's neighbour under the kth true element of MASK.
if ~ismatrix(mask) || ~all(mask(:) == 0 | mask(:) == 1)
    error('images:strel:invalidNhoodValues', 'A neighbourhood must be a matrix of zeros and ones.');
end
padded = padarray(image, size(mask), border);
[down, across] = find(mask);
start = size(mask) - floor((size(mask) + 1) / 2);
shifted = @(k) reshape(padded(start(1) + down(k) + (1:size(image, 1)), ...
                              start(2) + across(k) + (1:size(image, 2)), :), size(image));
end
