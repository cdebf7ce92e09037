function [shape, total] = digest(value)
%DIGEST The class and size of a value, and a sum that depends on each element and its place.
%   A few ulps do not show in the sum's first decimals, nor does the sign of a zero.
shape = [class(value), ':', sprintf('%dx', size(value))];
shape = strrep(shape(1:end - 1), 'double:', '');
if isstruct(value)
    value = struct2cell(value);
end
if iscell(value)
    parts = zeros(numel(value), 1);
    for k = 1:numel(value)
        [inner, part] = digest(value{k});
        parts(k) = part + sum(double(inner)) / 100;
    end
else
    parts = full(double(value(:)));
    parts = [real(parts); imag(parts)];
end
parts = asinh(parts);
parts(isnan(parts)) = 17;
parts = max(min(parts, 800), -800);
total = sum(parts .* sqrt((2:numel(parts) + 1)' + 0.1));
if isa(value, 'single')
    total = total / 100;
end
end
