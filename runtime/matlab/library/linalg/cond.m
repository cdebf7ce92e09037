function c = cond(A, p)
%COND Condition number for inversion.
narginchk(1, 2);
A = full(A);
if nargin == 2 && ~isequal(p, 2)
    require_square('cond', A);
    if rcond(A) == 0
        c = Inf(class(A));
    else
        c = norm(A, p) * norm(inv(A), p);
    end
    return
end
s = svd(A);
if isempty(s)
    c = zeros(class(s));
elseif s(end) == 0
    c = Inf(class(s));
else
    c = s(1) / s(end);
end
end
