function options = statset(varargin)
%STATSET Makes or changes the options of nlinfit.
if nargin == 1 && is_text(varargin{1})
    varargin = {optimizer_defaults(char(varargin{1}))};
end
names = {'Display', 'MaxFunEvals', 'MaxIter', 'TolFun', 'TolX', 'DerivStep', 'FunValCheck', ...
         'Robust', 'RobustWgtFun', 'UseParallel'};
options = merge_options('statset', names, varargin);
end
