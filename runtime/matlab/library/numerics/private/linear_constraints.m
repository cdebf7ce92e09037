function limits = linear_constraints(solver, n, args)
%LINEAR_CONSTRAINTS Checks {A, b, Aeq, beq, lb, ub} for N variables, and fills in what is left out.
args(end + 1:6) = {[]};
args = cellfun(@(a) full(double(a)), args(1:6), 'UniformOutput', false);
for k = [1, 3]
    if isempty(args{k})
        args{k} = zeros(0, n);
    end
    args{k + 1} = args{k + 1}(:);
    if ~isequal(size(args{k}), [numel(args{k + 1}), n])
        error(['optim:' solver ':SizeMismatch'], ...
              '%s: a constraint matrix needs %d columns, and a row for each limit', solver, n);
    end
end
if max(numel(args{5}), numel(args{6})) > n
    error(['optim:' solver ':SizeMismatch'], '%s: there are more bounds than variables', solver);
elseif ~all(cellfun(@(a) all(isfinite(a(:))), args([1, 3, 4]))) || ...
       any(isnan([args{2}; args{5}(:); args{6}(:)]))
    error(['optim:' solver ':NotFinite'], '%s: the constraints hold NaN or Inf', solver);
end
limits = cell2struct(args, {'A', 'b', 'Aeq', 'beq', 'lb', 'ub'}, 2);
limits.lb = [limits.lb(:); -Inf(n - numel(limits.lb), 1)];
limits.ub = [limits.ub(:); Inf(n - numel(limits.ub), 1)];
end
