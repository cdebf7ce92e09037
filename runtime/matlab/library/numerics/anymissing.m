function tf = anymissing(x)
%ANYMISSING True if any element is missing.
narginchk(1, 1);
tf = any(ismissing(x(:)));
end
