function [q, bound, evaluations] = line_integral(caller, fun, a, b, options)
%LINE_INTEGRAL The integral from A to B. OPTIONS has AbsTol, RelTol, Waypoints and ArrayValued.
if ~isscalar(a) || ~isscalar(b) || ~isfloat(a) || ~isfloat(b)
    error('MATLAB:integral:invalidEndpoint', '%s: the limits must be floating-point scalars', ...
          caller);
end
path = double([a, options.Waypoints(:).', b]);
if ~all(isfinite(options.Waypoints)) || (~isreal(path) && any(isinf(path)))
    error('MATLAB:integral:nonFiniteContour', '%s: waypoints and complex paths must be finite', ...
          caller);
elseif isreal(path)
    inner = unique(path(path > min(a, b) & path < max(a, b)));
    if a > b
        inner = fliplr(inner);
    end
    path = double([a, inner, b]);
end
shape = [1, 1];
if options.ArrayValued
    shape = size(fun(inner_point(path)));
    f = @(x) sample_each(fun, x, prod(shape));
else
    f = @(x) sample_row(caller, fun, {}, x);
end
if a == b && numel(path) == 2
    [q, bound, evaluations] = deal(zeros(shape), 0, 0);
    return
end
[q, bound, trouble, evaluations] = gauss_kronrod(f, path, options.AbsTol, options.RelTol, 5);
if ~isempty(trouble)
    warning('MATLAB:integral:ToleranceNotMet', '%s: %s', caller, trouble);
end
q = reshape(q, shape);
if isa([a, b], 'single')
    q = single(q);
end
end

function x = inner_point(path)
ends = path(1:2);
finite = sum(ends(isfinite(ends)));
ends(isinf(ends)) = finite + sign(ends(isinf(ends))) * (1 + abs(finite));
x = ends * [0.382; 0.618];
end

function [y, trouble] = sample_each(fun, x, count)
y = zeros(count, numel(x));
for k = 1:numel(x)
    y(:, k) = reshape(fun(x(k)), count, 1);
end
trouble = '';
end
