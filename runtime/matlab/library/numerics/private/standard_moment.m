function [moment, count] = standard_moment(x, order, dim)
%STANDARD_MOMENT A central moment in units of the standard deviation, ignoring NaN. DIM is a cell.
gaps = as_float(x) - mean(x, dim{:}, 'omitnan');
moment = mean(gaps .^ order, dim{:}, 'omitnan') ./ ...
    mean(gaps .^ 2, dim{:}, 'omitnan') .^ (order / 2);
count = sum(~isnan(x), dim{:});
end
