function [X, r] = linsolve(A, B, opts)
%LINSOLVE Solves A*X = B, given the structure of A.
narginchk(2, 3);
if nargin == 3
    known = {'LT', 'UT', 'UHESS', 'SYM', 'POSDEF', 'RECT', 'TRANSA'};
    is_set = false(size(known));
    for name = fieldnames(opts)'
        if ~any(strcmp(name{1}, known))
            error('MATLAB:linsolve:UnknownField', 'linsolve: There is no option %s.', name{1});
        end
        is_set(strcmp(name{1}, known)) = opts.(name{1});
    end
    if is_set(1)
        A = tril(A);
    elseif is_set(2) || is_set(3)
        A = triu(A, -is_set(3));
    end
    if is_set(7)
        A = A';
    end
end
if nargout < 2
    X = A \ B;
    return
end
state = warning('off', 'all');
restore = onCleanup(@() warning(state));
X = A \ B;
if size(A, 1) == size(A, 2)
    r = rcond(A);
else
    r = rank(A);
end
end
