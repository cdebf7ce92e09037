function places = lookup(table, x)
%LOOKUP How many elements of a sorted numeric table come at or before each value, as in Octave.
narginchk(2, 2);
direction = 1 - 2 * (numel(table) > 1 && table(1) > table(end));
places = reshape(bin_of(direction * double(x), [-Inf; direction * double(table(:)); Inf]) - 1, ...
                 size(x));
places(isnan(x)) = numel(table) * (direction > 0);
end
