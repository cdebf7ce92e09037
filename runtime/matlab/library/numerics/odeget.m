function value = odeget(options, name, value, ~)
%ODEGET One option of the ODE solvers, or a default if it is not set.
narginchk(2, 4);
if nargin < 3
    value = [];
end
value = option_value(options, match_word('odeget', name, fieldnames(odeset(options))), value);
end
