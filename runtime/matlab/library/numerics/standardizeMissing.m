function x = standardizeMissing(x, indicators)
%STANDARDIZEMISSING Replaces the given values by the missing value of the class.
narginchk(2, 2);
is_missing = ismissing(x, indicators);
if isfloat(x)
    x(is_missing) = NaN;
elseif isstring(x)
    x(is_missing) = missing;
elseif iscellstr(x)
    x(is_missing) = {''};
else
    error('MATLAB:standardizeMissing:InvalidInput', ...
          'standardizeMissing: a %s has no missing value', class(x));
end
end
