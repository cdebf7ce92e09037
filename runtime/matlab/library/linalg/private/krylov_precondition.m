function [run, z] = krylov_precondition(run, v)
%KRYLOV_PRECONDITION Applies the preconditioner, and sets flag 2 if that breaks down.
z = run.precondition(v);
if ~all(isfinite(z)) && all(isfinite(v))
    run.flag = 2;
end
end
