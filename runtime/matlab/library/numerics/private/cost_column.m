function cost = cost_column(solver, cost)
%COST_COLUMN The coefficients of an objective, as a full column.
if isstruct(cost)
    error('Isthmus:unsupported', '%s: a problem in a struct is not supported', solver);
elseif ~isreal(cost) || ~all(isfinite(cost(:)))
    error(['optim:' solver ':NotFinite'], '%s: the objective must be real and finite', solver);
end
cost = full(double(cost(:)));
end
