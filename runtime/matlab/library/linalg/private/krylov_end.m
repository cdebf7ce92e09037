function [x, flag, relres, iteration, history] = krylov_end(run, output_count)
%KRYLOV_END The outputs of an iterative solver, and its report if the flag was not asked for.
x = run.best.x;
flag = run.flag;
iteration = run.best.iteration;
history = run.history;
relres = run.best.residual / max(run.scale, realmin);
if output_count > 1
    return
elseif flag == 0
    fprintf('%s converged at iteration %s to a solution with relative residual %.2g.\n', ...
            run.name, label(iteration), relres);
    return
end
causes = {'the maximum number of iterations was reached', 'the preconditioner was ill conditioned', ...
          'the method stagnated', 'a scalar quantity became too small or too large to continue computing'};
fprintf('%s stopped at iteration %s without converging to the desired tolerance %.2g\nbecause %s.\n', ...
        run.name, label(run.iteration), run.tol, causes{flag});
fprintf('The iterate returned (number %s) has relative residual %.2g.\n', label(iteration), relres);
end

function text = label(iteration)
if isscalar(iteration)
    text = sprintf('%.10g', iteration);
else
    text = sprintf('%d(%d)', iteration);
end
end
