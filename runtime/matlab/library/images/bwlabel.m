function [labels, count] = bwlabel(image, connectivity)
%BWLABEL Numbers the 8-connected or 4-connected objects, in the order of their first pixels.
narginchk(1, 2);
validateattributes(image, {'numeric', 'logical'}, {'2d'}, 'bwlabel', 'the image');
if nargin < 2
    connectivity = 8;
end
mustBeMember(connectivity, [4, 8]);
labels = -double(padarray(image ~= 0, [1, 1]));
height = size(labels, 1);
steps = [-1, 1, -height, height, -height - 1, -height + 1, height - 1, height + 1];
pending = zeros(nnz(labels), 1);
count = 0;
for seed = 1:numel(labels)
    top = double(labels(seed) < 0);
    if top > 0
        count = count + 1;
        labels(seed) = count;
        pending(1) = seed;
    end
    while top > 0
        pixel = pending(top);
        top = top - 1;
        for k = 1:connectivity
            if labels(pixel + steps(k)) < 0
                labels(pixel + steps(k)) = count;
                top = top + 1;
                pending(top) = pixel + steps(k);
            end
        end
    end
end
labels = abs(labels(2:end - 1, 2:end - 1));
end
