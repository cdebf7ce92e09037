function [y, places] = first_sorted(x, count, direction, args)
%FIRST_SORTED The first COUNT elements of each lane in sorted order, with NaN last.
if ~isscalar(count) || count < 0 || count ~= fix(count)
    error('MATLAB:topk:InvalidK', 'The number of elements must be a whole number from 0 up.');
end
[dim, args] = take_dim(args, []);
[lanes, restore] = as_columns(x, dim);
[y, places] = sort(lanes, 1, direction, 'MissingPlacement', 'last', args{:});
y = restore(y(1:min(count, end), :));
places = restore(places(1:min(count, end), :));
end
