function answer = isbanded(A, lower, upper)
%ISBANDED True if the non-zero entries lie within the given bandwidths.
narginchk(3, 3);
answer = (isnumeric(A) || islogical(A)) && ismatrix(A);
if answer
    [below, above] = bandwidth(A);
    answer = below <= lower && above <= upper;
end
end
