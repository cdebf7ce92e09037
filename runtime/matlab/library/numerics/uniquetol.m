function [distinct, chosen, groups] = uniquetol(x, varargin)
%UNIQUETOL The lowest of each group of values, or rows, that lie within a tolerance.
narginchk(1, Inf);
[sets, tolerance, by_rows] = tolerance_rows('uniquetol', {x}, varargin);
[sorted, order] = sortrows(sets{1});
groups = zeros(size(order));
chosen = zeros(0, 1);
for k = 1:numel(order)
    if groups(order(k)) == 0
        chosen(end + 1, 1) = order(k);
        last = k;
        while last < numel(order) && sorted(last + 1, 1) <= sorted(k, 1) + tolerance(1)
            last = last + 1;
        end
        near = sorted(k:last, :);
        members = order(k - 1 + find(all(abs(near - near(1, :)) <= tolerance | ...
                                         near == near(1, :), 2)));
        groups([order(k); members(groups(members) == 0)]) = numel(chosen);
    end
end
distinct = sets{1}(chosen, :);
if isrow(x) && ~by_rows
    distinct = distinct.';
end
end
