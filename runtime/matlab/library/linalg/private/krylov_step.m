function [run, x, r] = krylov_step(run, x, step, r, iteration)
%KRYLOV_STEP Moves x by a step, and judges the new residual r.
% A residual from a recurrence drifts, so the true one replaces it before the solver may stop.
change = norm(step);
if ~isfinite(change)
    run.flag = 4;
    return
end
x = x + step;
run.stalls = (run.stalls + 1) * (change < eps * norm(x));
residual = norm(r);
if residual <= run.tol * run.scale || run.stalls >= 3
    r = run.b - run.apply(x);
    residual = norm(r);
    run.false_alarms = run.false_alarms + 1;
    if residual <= run.tol * run.scale
        run.flag = 0;
    elseif run.stalls >= 3 || run.false_alarms > 5
        run.flag = 3;
    end
end
run.iteration = iteration;
run.history(end + 1, 1) = residual;
if residual <= run.best.residual || run.flag == 0
    run.best = struct('x', x, 'residual', residual, 'iteration', iteration);
end
end
