function output = end_program(solver, algorithm, flag, steps, options)
%END_PROGRAM The report of a linear or quadratic solver, which is printed if it failed or is wanted.
reasons = {'found that the problem is not convex', '', '', ...
           'found that the problem is unbounded', 'found no feasible point', '', ...
           'reached its limit of steps', 'found the minimum'};
output = struct('iterations', steps, 'algorithm', algorithm, 'message', ...
                [solver, ' ', reasons{flag + 7}]);
shown = option_value(options, 'Display', 'notify');
if ~any(strcmpi(shown, {'off', 'none'})) && (flag <= 0 || ~strncmpi(shown, 'notify', 6))
    fprintf('%s\n', output.message);
end
end
