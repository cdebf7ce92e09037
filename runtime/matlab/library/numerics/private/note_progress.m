function search = note_progress(search, x, value, stage)
%NOTE_PROGRESS Shows the best point so far as the options ask, and ends a search that must stop.
%   STAGE is 'init', 'iter', which counts an iteration, or 'done'.
if strcmp(stage, 'iter')
    search.iterations = search.iterations + 1;
    if strncmpi(search.Display, 'iter', 4)
        fprintf('%s: iteration %d, %d evaluations, value %g\n', search.solver, ...
                search.iterations, search.evaluations, value);
    end
end
for k = 1:numel(search.watchers)
    progress = struct('funccount', search.evaluations, 'iteration', search.iterations, 'fval', ...
                      value, 'procedure', '');
    if feval(search.watchers{k}, reshape(x, search.shape), progress, stage, search.extra{:}) && ...
        isempty(search.flag)
        search.flag = -1;
    end
end
if isempty(search.flag) && ...
    (search.iterations >= search.MaxIter || search.evaluations >= search.MaxFunEvals)
    search.flag = 0;
end
end
