function [search, f] = begin_search(solver, fun, shape, args)
%BEGIN_SEARCH The settings and counters of an optimiser, and its function as one of a column.
%   ARGS holds the options, and then parameters for the function.
options = [];
if ~isempty(args)
    options = args{1};
end
search = optimizer_defaults(solver);
names = {'TolX', 'StepTolerance'; 'TolFun', 'FunctionTolerance'; 'TolFun', 'OptimalityTolerance'
         'MaxIter', 'MaxIterations'; 'MaxFunEvals', 'MaxFunctionEvaluations'};
for name = fieldnames(search).'
    search.(name{1}) = option_value(options, name{1}, search.(name{1}));
end
for k = 1:size(names, 1)
    search.(names{k, 1}) = option_value(options, names{k, 2}, search.(names{k, 1}));
end
for limit = {'MaxIter', 'MaxFunEvals'}
    if isempty(search.(limit{1}))
        search.(limit{1}) = Inf;
    elseif ischar(search.(limit{1}))
        search.(limit{1}) = str2double(strtok(search.(limit{1}), '*')) * prod(shape);
    end
end
search.solver = solver;
search.shape = shape;
search.iterations = 0;
search.evaluations = 0;
search.flag = []; % the exit flag, once the search has ended
search.has_derivative = option_value(options, 'SpecifyObjectiveGradient', false) || ...
    any(strcmpi({option_value(options, 'GradObj', ''), option_value(options, 'Jacobian', '')}, ...
                'on'));
search.watchers = option_value(options, 'OutputFcn', {});
if ~iscell(search.watchers)
    search.watchers = {search.watchers};
end
search.extra = args(2:end);
f = as_function(fun, search.extra);
if shape(1) ~= prod(shape)
    f = @(x) f(reshape(x, shape));
end
if strcmpi(option_value(options, 'FunValCheck', 'off'), 'on')
    f = @(x) checked(solver, f, x);
end
end

function varargout = checked(solver, f, x)
[varargout{1:max(nargout, 1)}] = f(x);
if ~isreal(varargout{1}) || any(isnan(varargout{1}(:)))
    error(['MATLAB:' solver ':checkfun:NaNFval'], ...
          '%s: the function gave NaN or a complex value', solver);
end
end
