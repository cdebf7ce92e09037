function [c, s] = givens(x, y)
%GIVENS The rotation [c s; -s' c], with c real, that zeroes y in [x; y].
narginchk(2, 2);
if y == 0
    c = ones(class(x + y));
    s = 0 * c;
else
    radius = hypot(abs(x), abs(y));
    c = abs(x) / radius;
    s = (sign(x) + (x == 0)) * y' / radius;
end
if nargout < 2
    c = [c, s; -s', c];
end
end
