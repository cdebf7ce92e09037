function [q, bound, trouble, evaluations] = gauss_kronrod(f, path, abs_tol, rel_tol, pieces)
%GAUSS_KRONROD Adaptive 15-point quadrature along the straight segments between the points of PATH.
%   [Y, TROUBLE] = F(X) gives a column of Y for each element of the row X. TROUBLE is '' or says
%   why the tolerance was missed. Each half of a segment starts as PIECES intervals of t in (0, 1),
%   with x = anchor + span * t^2, which weakens a singularity at its end, or t^-2 for an endless
%   one. Every pass halves all the intervals that have more than their share of the error.
halves = split_path(path);
count = size(halves, 2) * pieces;
owner = ceil((1:count) / pieces);
start = mod(0:count - 1, pieces) / pieces;
width = ones(1, count) / pieces;
[sums, errors, trouble] = apply_rule(f, halves(:, owner), start, width);
evaluations = 15 * count;
while true
    q = sum(sums, 2);
    bound = sum(errors, 2);
    tolerance = max(max(abs_tol, rel_tol * abs(q)), 50 * eps(class(q)) * sum(abs(sums), 2));
    if ~all(isfinite(q))
        trouble = 'the function gave Inf or NaN';
    end
    if all(bound <= tolerance) || ~isempty(trouble)
        return
    end
    coarse = any(errors > tolerance / numel(start), 1);
    coarse = coarse & is_divisible(halves(:, owner), start, width);
    if ~any(coarse) || numel(start) > 16384 + count
        trouble = sprintf('the error may be %.1e, as the function is singular or too rough', ...
                          max(bound));
        return
    end
    new_owner = [owner(coarse), owner(coarse)];
    new_width = [width(coarse), width(coarse)] / 2;
    new_start = [start(coarse), start(coarse) + width(coarse) / 2];
    [new_sums, new_errors, trouble] = apply_rule(f, halves(:, new_owner), new_start, new_width);
    evaluations = evaluations + 15 * numel(new_start);
    owner = [owner(~coarse), new_owner];
    start = [start(~coarse), new_start];
    width = [width(~coarse), new_width];
    sums = [sums(:, ~coarse), new_sums];
    errors = [errors(:, ~coarse), new_errors];
end
end

function halves = split_path(path)
% A column for each half: its anchor, its span, its power of t, and the sign of its integral.
if numel(path) == 2 && all(isinf(path))
    path = [path(1), 0, path(2)];
end
halves = zeros(4, 0);
for k = 1:numel(path) - 1
    a = path(k);
    b = path(k + 1);
    if isinf(b)
        halves = [halves, [a, a; [1, 1] * sign(b) * max(1, abs(a)); 2, -2; 1, -1]];
    elseif isinf(a)
        halves = [halves, [b, b; [1, 1] * sign(a) * max(1, abs(b)); 2, -2; -1, 1]];
    else
        halves = [halves, [a, b; b / 2 - a / 2, a / 2 - b / 2; 2, 2; 1, -1]];
    end
end
end

function tf = is_divisible(halves, start, width)
% The nodes must stay apart from each other, and from the anchor.
extent = abs(halves(2, :)) .* width .* (start + width);
tf = width > 1e-14 * start & width > 1e-60 & ...
     (extent > 1e5 * eps * abs(halves(1, :)) | halves(3, :) < 0);
end

function [sums, errors, trouble] = apply_rule(f, halves, start, width)
persistent nodes weights
if isempty(nodes)
    half = [0.991455371120812639, 0.022935322010529225, 0
            0.949107912342758525, 0.063092092629978553, 0.129484966168869693
            0.864864423359769073, 0.104790010322250184, 0
            0.741531185599394440, 0.140653259715525919, 0.279705391489276668
            0.586087235467691130, 0.169004726639267903, 0
            0.405845151377397167, 0.190350578064785410, 0.381830050505118945
            0.207784955007898468, 0.204432940075298892, 0
            0,                    0.209482141084727828, 0.417959183673469388];
    nodes = (1 + [-half(:, 1); half(7:-1:1, 1)]) / 2;
    weights = half([1:8, 7:-1:1], 2:3).' / 2;
end
t = start + nodes * width;
offsets = halves(2, :) .* t .^ halves(3, :);
[y, trouble] = f(reshape(halves(1, :) + offsets, 1, []));
stretch = offsets ./ t .* (halves(3, :) .* halves(4, :) .* width);
both = weights * reshape(y.' .* stretch(:), 15, []);
sums = reshape(both(1, :), numel(start), []).';
errors = abs(sums - reshape(both(2, :), numel(start), []).');
end
