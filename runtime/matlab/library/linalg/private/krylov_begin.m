function [run, x, r] = krylov_begin(name, A, b, options, has_adjoint)
%KRYLOV_BEGIN The state of an iterative solver, its first iterate and its first residual.
% The options are {tol, maxit, M1, M2, x0, parameters of the functions...}; [] is a default.
% The flag is MATLAB's, and stays 1 while the solver should go on.
options(end + 1:5) = {[]};
[tol, limit, M1, M2, x] = options{1:5};
if ~iscolumn(b)
    error('MATLAB:krylov:RSHsizeMatchCoeffMatrix', '%s: The right-hand side must be a column.', name);
elseif isnumeric(A) && (size(A, 1) ~= numel(b) || size(A, 2) ~= numel(b) && ~strcmp(name, 'lsqr'))
    error('MATLAB:krylov:NonSquareMatrix', '%s: A %dx%d matrix does not suit a right-hand side of %d rows.', ...
          name, size(A, 1), size(A, 2), numel(b));
end
b = full(b);
forward = options(6:end);
if has_adjoint
    backward = [forward, {'transp'}];
    forward{end + 1} = 'notransp';
    run.apply_adjoint = @(v) multiply(A, v, backward, true);
    run.precondition_adjoint = @(v) divide(M1, divide(M2, v, backward, true), backward, true);
end
run.apply = @(v) multiply(A, v, forward, false);
run.precondition = @(v) divide(M2, divide(M1, v, forward, false), forward, false);
n = numel(b);
if strcmp(name, 'lsqr')
    n = numel(run.apply_adjoint(b));
end
if isempty(x) || ~any(b)
    x = zeros(n, 1);
elseif ~isequal(size(x), [n 1])
    error('MATLAB:krylov:WrongInitGuessSize', '%s: The first guess must be a column of %d rows.', name, n);
end
if isempty(tol)
    tol = 1e-6;
end
if isempty(limit)
    limit = min([numel(b), n, 20]);
end
x = full(x);
r = b - run.apply(x);
run.name = name;
run.b = b;
run.tol = max(tol, eps);
run.limit = limit;
run.scale = norm(b);
run.history = norm(r);
run.flag = double(~(run.history <= run.tol * run.scale));
run.best = struct('x', x, 'residual', run.history, 'iteration', 0);
run.iteration = 0;
run.stalls = 0;
run.false_alarms = 0;
end

function v = multiply(A, v, parameters, is_adjoint)
if ~isnumeric(A) && ~islogical(A)
    v = feval(A, v, parameters{:});
elseif is_adjoint
    v = (v' * A)';
else
    v = A * v;
end
end

function v = divide(M, v, parameters, is_adjoint)
if isempty(M)
    return
elseif ~isnumeric(M)
    v = feval(M, v, parameters{:});
elseif is_adjoint
    v = M' \ v;
else
    v = M \ v;
end
end
