function tf = anynan(x)
%ANYNAN True if some element is NaN.
narginchk(1, 1);
tf = any(isnan(x(:)));
end
