function [kept, is_removed] = rmmissing(values, dim)
%RMMISSING Removes the missing elements of a vector, or the rows or columns that have any.
narginchk(1, 2);
if ~ismatrix(values)
    error('MATLAB:rmmissing:NDArrays', 'rmmissing: the array must have two dimensions');
end
if nargin < 2
    dim = 1 + isrow(values);
end
is_removed = any(ismissing(values), 3 - dim);
if dim == 1
    kept = values(~is_removed, :);
else
    kept = values(:, ~is_removed);
end
end
