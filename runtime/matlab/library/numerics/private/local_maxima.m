function [first, last, prominence, bases] = local_maxima(y)
%LOCAL_MAXIMA The first and last index of each peak of a column, and how far it stands out.
%   BASES has the lowest point on each side before higher ground. A NaN is higher ground.
first = find([true; diff(y) ~= 0]);
last = [first(2:end) - 1; numel(y)];
rises = [0; sign(diff(y(first))); 0];
is_peak = rises(1:end - 1) == 1 & rises(2:end) == -1;
first = reshape(first(is_peak), [], 1);
last = reshape(last(is_peak), [], 1);
left = lowest_before(y);
right = numel(y) + 1 - flipud(lowest_before(flipud(y)));
bases = [left(first), right(first)];
prominence = y(first) - max(y(bases(:, 1)), y(bases(:, 2)));
end

function lowest = lowest_before(y)
% Follows links to the previous higher point, which takes linear time in all.
lowest = (1:numel(y)).';
higher = zeros(size(y));
for k = 1:numel(y)
    j = k - 1;
    while j > 0 && y(j) <= y(k)
        if y(lowest(j)) < y(lowest(k))
            lowest(k) = lowest(j);
        end
        j = higher(j);
    end
    higher(k) = j;
end
end
