function h = fplot(varargin)
%FPLOT Plot a function, or a curve given by two.
narginchk(1, Inf);
if isa(varargin{1}, 'function_handle')
    varargin = [{gca}, varargin];
end
[ax, f] = varargin{1:2};
rest = varargin(3:end);
is_curve = ~isempty(rest) && isa(rest{1}, 'function_handle');
if is_curve
    g = rest{1};
    rest(1) = [];
end
limits = [-5 5];
if ~isempty(rest) && isnumeric(rest{1})
    limits = rest{1};
    rest(1) = [];
elseif ~is_curve && ishold(ax) && ~isempty(get(ax, 'Children'))
    limits = xlim(ax);
end
t = linspace(limits(1), limits(2), 2001);
if is_curve
    curve = plot(ax, values(f, t), values(g, t), rest{:});
else
    curve = plot(ax, t, values(f, t), rest{:});
    set(ax, 'XLimitMethod', 'tight');
end
if nargout > 0
    h = curve;
end
end

function y = values(f, t)
% One point at a time, since the function need not take arrays. What is not real leaves a gap.
y = arrayfun(@(point) double(f(point)), t);
y(imag(y) ~= 0) = NaN;
y = real(y);
end
