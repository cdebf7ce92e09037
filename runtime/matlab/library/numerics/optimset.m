function options = optimset(varargin)
%OPTIMSET Makes or changes the options of the optimisers. A solver's name gives its defaults.
names = {'Display', 'MaxFunEvals', 'MaxIter', 'TolFun', 'TolX', 'FunValCheck', 'OutputFcn', ...
         'PlotFcns', 'Algorithm', 'DerivativeCheck', 'Diagnostics', 'DiffMaxChange', ...
         'DiffMinChange', 'FinDiffType', 'GradObj', 'Hessian', 'HessUpdate', 'Jacobian', ...
         'LargeScale', 'TolCon', 'TypicalX', 'UseParallel', 'GradConstr'};
if nargin == 1 && ~isstruct(varargin{1}) && ~isempty(varargin{1})
    solver = varargin{1};
    if ~is_text(solver)
        solver = func2str(solver);
    end
    varargin = {optimizer_defaults(char(solver))};
end
options = merge_options('optimset', names, varargin);
end
