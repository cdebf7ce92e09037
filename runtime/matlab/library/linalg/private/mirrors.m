function answer = mirrors(A, reflect, kind)
%MIRRORS True if a square matrix equals its reflection, or with 'skew' the negative of that.
is_skew = nargin == 3 && strcmp(validatestring(kind, {'skew', 'nonskew'}), 'skew');
answer = (isnumeric(A) || islogical(A)) && ismatrix(A) && size(A, 1) == size(A, 2);
if answer && is_skew
    answer = isequal(A, -reflect(A));
elseif answer
    answer = isequal(A, reflect(A));
end
end
