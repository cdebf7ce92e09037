function [F, failed] = funm(A, fun, ~, varargin)
%FUNM Function of a matrix, where fun(x, k) is the k-th derivative.
% The Schur-Parlett method: Taylor series on clusters of eigenvalues, Sylvester equations between.
narginchk(2, Inf);
require_square('funm', A);
failed = 0;
if ~isa(fun, 'function_handle')
    fun = str2func(fun);
end
switch func2str(fun)
    case 'log'
        [F, failed] = logm(A);
        return
    case 'exp'
        derivative = @(x, k) exp(x);
    case 'sin'
        derivative = @(x, k) sin(x) * cospi(k / 2) + cos(x) * sinpi(k / 2);
    case 'cos'
        derivative = @(x, k) cos(x) * cospi(k / 2) - sin(x) * sinpi(k / 2);
    case 'sinh'
        derivative = @(x, k) sinh(x) * mod(k + 1, 2) + cosh(x) * mod(k, 2);
    case 'cosh'
        derivative = @(x, k) cosh(x) * mod(k + 1, 2) + sinh(x) * mod(k, 2);
    otherwise
        derivative = @(x, k) fun(x, k, varargin{:});
end
[U, T] = complex_schur(A);
labels = clusters_of(diag(T));
[U, T] = ordschur(U, T, labels);
labels = sort(labels, 'descend');
F = zeros(size(T), class(T));
before = 1:0;
while numel(before) < numel(labels)
    block = find(labels == labels(numel(before) + 1));
    [F(block, block), diverged] = taylor(T(block, block), derivative);
    failed = max(failed, diverged);
    coupling = F(before, before) * T(before, block) - T(before, block) * F(block, block);
    F(before, block) = sylvester(T(before, before), -T(block, block), coupling);
    before = 1:block(end);
end
if failed
    warning('MATLAB:funm:TaylorSeriesNotConverged', 'A Taylor series did not converge.');
end
F = U * F * U';
if isreal(A) && norm(imag(F), 1) <= 10 * size(A, 1) * eps(class(F)) * norm(F, 1)
    F = real(F);
end
end

% Eigenvalues that a chain of steps of at most 0.1 joins get the same label.
function labels = clusters_of(values)
labels = 1:numel(values);
for k = 1:numel(values)
    near = labels(abs(values - values(k)) <= 0.1);
    labels(any(labels == near(:), 1)) = min(near);
end
end

function [F, failed] = taylor(T, derivative)
n = size(T, 1);
centre = trace(T) / n;
power = eye(n);
F = derivative(centre, 0) * power;
small_terms = 0;
for k = 1:250 * (n > 1)
    power = power * (T - centre * eye(n)) / k;
    term = derivative(centre, k) * power;
    F = F + term;
    small_terms = (small_terms + 1) * (norm(term, 1) <= eps * norm(F, 1));
    if small_terms > n + 2
        break
    end
end
failed = n > 1 && small_terms <= n + 2;
end
