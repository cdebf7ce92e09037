function options = optimoptions(solver, varargin)
%OPTIMOPTIONS The options of an optimiser under their newer names, as a struct.
narginchk(1, Inf);
names = [fieldnames(optimset()).', ...
         {'MaxFunctionEvaluations', 'MaxIterations', 'FunctionTolerance', ...
         'OptimalityTolerance', 'StepTolerance', 'SpecifyObjectiveGradient', ...
         'FiniteDifferenceType', 'PlotFcn'}];
if isstruct(solver)
    varargin = [{solver}, varargin];
end
options = merge_options('optimoptions', names, varargin);
end
