function [found, places] = ismembertol(a, b, varargin)
%ISMEMBERTOL True for the values, or rows, that lie within a tolerance of one in a set.
narginchk(2, Inf);
[sets, tolerance, by_rows] = tolerance_rows('ismembertol', {a, b}, varargin);
[sorted, order] = sortrows(sets{2});
keys = sorted(~isnan(sorted(:, 1)), 1);
[~, starts] = histc(sets{1}(:, 1) - 2 * tolerance(1), [-Inf; unique(keys); Inf], 1);
[~, firsts] = unique(keys);
firsts = [1; firsts(:); max(1, numel(keys))];
places = zeros(size(sets{1}, 1), 1);
for k = find(starts(:).')
    row = sets{1}(k, :);
    for j = firsts(starts(k)):numel(keys)
        if keys(j) > row(1) + 2 * tolerance(1)
            break
        elseif all(abs(sorted(j, :) - row) <= tolerance | sorted(j, :) == row)
            places(k) = order(j);
            break
        end
    end
end
if ~by_rows
    places = reshape(places, size(a));
end
found = places > 0;
end
