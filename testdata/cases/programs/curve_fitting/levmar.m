function [p, info] = levmar(residual, p, varargin)
%LEVMAR Levenberg-Marquardt with a complex-step Jacobian.
parser = inputParser;
parser.FunctionName = mfilename;
parser.addParameter('MaxIter', 50, @(v) validateattributes(v, {'numeric'}, {'scalar', 'positive'}));
parser.addParameter('Tol', 1e-8, @isnumeric);
parser.parse(varargin{:});
opt = parser.Results;
assert(isa(residual, 'function_handle'), 'levmar:input', 'Expected a function, not a %s.', class(residual));

lambda = 1e-2; r = residual(p); status = 'gave up';
for it = 1:opt.MaxIter
    J = cell2mat(arrayfun(@(k) imag(residual(p + 1e-20i*((1:numel(p)) == k)))/1e-20, 1:numel(p), 'UniformOutput', false));
    step = -[J; sqrt(lambda)*diag(vecnorm(J))] \ [r; zeros(numel(p), 1)];
    trial = residual(p + step.');
    if norm(trial) <= norm(r)*(1 + 1e-12)
        p = p + step.'; r = trial; lambda = lambda/10;
    else
        lambda = lambda*10;
    end
    if norm(step) < opt.Tol*norm(p), status = 'converged'; break, end
end
if nargout > 1
    info = struct('J', J, 'cost', r'*r, 'iterations', it, 'status', status);
end
end
