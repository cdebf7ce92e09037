function [x, flag, output] = end_search(search, x, value, algorithm)
%END_SEARCH The outputs of an optimiser. Says why it stopped, if the Display option asks.
note_progress(search, x, value, 'done');
x = reshape(x, search.shape);
flag = search.flag;
reasons = {'found no change of sign', 'ended at a singular point', 'met a complex value', ...
           'met NaN or Inf, or an unbounded function', 'stalled at a point that is no solution', ...
           'was stopped by the output function', ...
           'reached MaxIter or MaxFunEvals before converging', 'converged'};
message = [search.solver, ' ', reasons{min(flag, 1) + 7}];
if ~any(strcmpi(search.Display, {'off', 'none'})) && ...
    (flag <= 0 || ~strncmpi(search.Display, 'notify', 6))
    fprintf('%s\n', message);
end
output = struct('iterations', search.iterations, 'funcCount', search.evaluations, 'algorithm', ...
                algorithm, 'message', message);
end
