function phase = unwrap(phase, tolerance, dim)
%UNWRAP Adds multiples of 2 pi to angles, to remove their jumps.
narginchk(1, 3);
if nargin < 2 || isempty(tolerance)
    tolerance = pi;
end
if nargin < 3
    dim = [];
end
[lanes, restore] = as_columns(as_float(phase), dim);
for k = 1:size(lanes, 2)
    known = find(isfinite(lanes(:, k)));
    jumps = diff(lanes(known, k), 1, 1);
    turns = sign(jumps) .* ceil(abs(jumps) / (2 * pi) - 0.5) .* (abs(jumps) >= tolerance);
    lanes(known(2:end), k) = lanes(known(2:end), k) - 2 * pi * cumsum(turns);
end
phase = restore(lanes);
end
