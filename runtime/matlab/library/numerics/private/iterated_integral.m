function [q, bound] = iterated_integral(caller, fun, limits, abs_tol, rel_tol)
%ITERATED_INTEGRAL Integrates over each variable in turn, the last one innermost.
%   LIMITS has a row for each variable. A limit may be a function of the variables before it.
if ~isnumeric(limits{1, 1}) || ~isnumeric(limits{1, 2})
    error('MATLAB:integral2:invalidXMin', '%s: the first limits must be numbers', caller);
end
[q, bound, trouble] = over_next(caller, fun, limits, {}, abs_tol, rel_tol);
if ~isempty(trouble)
    warning('MATLAB:integral:ToleranceNotMet', '%s: %s', caller, trouble);
end
end

function [q, bound, trouble] = over_next(caller, fun, limits, outer, abs_tol, rel_tol)
path = [0, 0];
for side = 1:2
    limit = limits{numel(outer) + 1, side};
    if ~isnumeric(limit)
        limit = limit(outer{:});
    end
    path(side) = limit;
end
if path(1) == path(2)
    [q, bound, trouble] = deal(0, 0, '');
elseif numel(outer) + 1 == size(limits, 1)
    [q, bound, trouble] = gauss_kronrod(@(x) sample_row(caller, fun, outer, x), path, abs_tol, ...
                                        rel_tol, 5);
else
    inner = @(x) inner_integrals(caller, fun, limits, outer, x, abs_tol / 10, rel_tol / 10);
    [q, bound, trouble] = gauss_kronrod(inner, path, abs_tol, rel_tol, 5 - size(limits, 1));
end
end

function [y, trouble] = inner_integrals(caller, fun, limits, outer, x, abs_tol, rel_tol)
y = zeros(size(x));
trouble = '';
for k = 1:numel(x)
    [y(k), ~, reason] = over_next(caller, fun, limits, [outer, {x(k)}], abs_tol, rel_tol);
    if ~isempty(reason)
        trouble = reason;
    end
end
end
