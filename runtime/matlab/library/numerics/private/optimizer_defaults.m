function options = optimizer_defaults(solver)
%OPTIMIZER_DEFAULTS The default options of a solver. A limit given as text is per variable.
switch solver
    case 'fzero'
        values = {eps, [], [], []};
    case 'fminbnd'
        values = {1e-4, [], 500, 500};
    case 'fminsearch'
        values = {1e-4, 1e-4, '200*numberofvariables', '200*numberofvariables'};
    case {'fsolve', 'fminunc', 'lsqnonlin', 'lsqcurvefit', 'nlinfit'}
        values = {1e-6, 1e-6, 400, '500*numberofvariables'};
    case 'fmincon'
        values = {1e-10, 1e-6, 1000, '3000*numberofvariables'};
    case {'lsqnonneg', 'linprog', 'quadprog', 'lsqlin'}
        values = {[], [], [], []};
    otherwise
        error('MATLAB:optimset:FcnNotFoundOnPath', 'optimset: there is no solver ''%s''', solver);
end
options = cell2struct([values, {'notify'}], ...
                      {'TolX', 'TolFun', 'MaxIter', 'MaxFunEvals', 'Display'}, 2);
end
