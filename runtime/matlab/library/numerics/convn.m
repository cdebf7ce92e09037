function c = convn(a, b, shape)
%CONVN Convolution in any number of dimensions.
narginchk(2, 3);
if nargin < 3
    shape = 'full';
end
shape = match_word('convn', shape, {'full', 'same', 'valid'});
if ismatrix(a) && ismatrix(b)
    c = conv2(a, b, shape);
    return
end
dims = 1:max(ndims(a), ndims(b));
[size_a, size_b] = deal(size(a, dims), size(b, dims));
full_size = max(size_a + size_b - 1, 0);
c = zeros(full_size, class(as_float(a([])) + as_float(b([]))));
% Pages are convolved in pairs, and the places of pages add as their subscripts do.
[pages_a, pages_b] = deal(page_offsets(size_a, full_size), page_offsets(size_b, full_size));
for j = 1:numel(pages_b)
    for i = 1:numel(pages_a)
        page = pages_a(i) + pages_b(j) + 1;
        c(:, :, page) = c(:, :, page) + conv2(a(:, :, i), b(:, :, j));
    end
end
if strcmp(shape, 'same')
    kept = arrayfun(@(m, n) floor(n / 2) + (1:m), size_a, size_b, 'UniformOutput', false);
    c = c(kept{:});
elseif strcmp(shape, 'valid')
    kept = arrayfun(@(m, n) n:m, size_a, size_b, 'UniformOutput', false);
    c = c(kept{:});
end
end

function offsets = page_offsets(shape, full_size)
offsets = 0;
for dim = 3:numel(shape)
    offsets = reshape(offsets + (0:shape(dim) - 1) * prod(full_size(3:dim - 1)), [], 1);
end
end
