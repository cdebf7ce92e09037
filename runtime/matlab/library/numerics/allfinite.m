function tf = allfinite(x)
%ALLFINITE True if no element is Inf or NaN.
narginchk(1, 1);
tf = all(isfinite(x(:)));
end
