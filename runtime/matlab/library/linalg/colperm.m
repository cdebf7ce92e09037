function order = colperm(A)
%COLPERM Orders columns by their number of non-zero entries.
narginchk(1, 1);
[~, order] = sort(full(sum(A ~= 0, 1)));
end
