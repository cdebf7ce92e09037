function solution = pdepe(m, pde, initial, conditions, x, times, options, varargin)
%PDEPE Solves parabolic and elliptic equations in one dimension, by finite volumes and ode15s.
narginchk(6, Inf);
if nargin < 7
    options = [];
end
x = x(:).';
if ~any(m == 0:2) || numel(x) < 3 || numel(times) < 3 || any(diff(x) <= 0) || (m > 0 && x(1) < 0)
    error('MATLAB:pdepe:InvalidInput', ['pdepe: m must be 0, 1 or 2, with three or more times ' ...
          'and rising points, which are not negative unless m is 0']);
elseif ~isempty(option_value(options, 'Events', []))
    error('Isthmus:unsupported', 'pdepe: events are not supported');
end
start = bvpinit(x, initial, [], varargin{:});
n = size(start.y, 1);
[pde, conditions] = deal(as_function(pde, varargin), as_function(conditions, varargin));
rates = @(t, u) balance_at(m, pde, conditions, x, t, reshape(u, n, []));
[~, evolves] = rates(times(1), start.y);
options = odeset(options, 'JPattern', kron(spdiags(ones(numel(x), 3), -1:1, numel(x), numel(x)), ...
                 ones(n)), 'Mass', diag(sparse(double(evolves(:)))));
[~, u] = ode15s(rates, times, start.y(:), options);
solution = permute(reshape(u, [], n, numel(x)), [1, 3, 2]);
end

function [rates, evolves] = balance_at(m, pde, conditions, x, t, u)
% The rate of each unknown that evolves, and for the others what must be zero.
[gain, capacity] = deal(zeros(size(u)));
for k = 1:numel(x) - 1
    middle = (x(k) + x(k + 1)) / 2;
    [c, flux, source] = pde(middle, t, (u(:, k) + u(:, k + 1)) / 2, ...
                            (u(:, k + 1) - u(:, k)) / (x(k + 1) - x(k)));
    volumes = diff([x(k), middle, x(k + 1)] .^ (m + 1)) / (m + 1);
    gain(:, k:k + 1) = gain(:, k:k + 1) + middle ^ m * flux(:) * [1, -1] + source(:) * volumes;
    capacity(:, k:k + 1) = capacity(:, k:k + 1) + c(:) * volumes;
end
[p_left, q_left, p_right, q_right] = conditions(x(1), u(:, 1), x(end), u(:, end), t);
if m == 0 || x(1) > 0 % on the axis, symmetry takes the place of the condition
    [gain(:, 1), capacity(:, 1)] = at_edge(gain(:, 1), capacity(:, 1), p_left, q_left, x(1) ^ m);
end
[gain(:, end), capacity(:, end)] = at_edge(gain(:, end), capacity(:, end), p_right, q_right, ...
                                           -x(end) ^ m);
evolves = capacity ~= 0;
rates = reshape(gain ./ (capacity + ~evolves), [], 1);
end

function [gain, capacity] = at_edge(gain, capacity, p, q, area)
is_fixed = q(:) == 0;
gain = gain + area * p(:) ./ q(:);
gain(is_fixed) = p(is_fixed);
capacity(is_fixed) = 0;
end
