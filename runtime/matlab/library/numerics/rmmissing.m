function [x, removed] = rmmissing(x, varargin)
%RMMISSING Removes the missing elements of a vector, or the rows of a matrix that have one.
narginchk(1, 4);
[dim, args] = take_dim(varargin, 1 + isrow(x));
options = named_options('rmmissing', struct('MinNumMissing', 1), args);
if ~ismatrix(x) || ~any(dim == [1, 2])
    error('MATLAB:rmmissing:NDArrays', ...
          'rmmissing: the data must be a matrix, and the dimension 1 or 2');
end
removed = sum(ismissing(x), 3 - dim) >= options.MinNumMissing;
if dim == 1
    x = x(~removed, :);
else
    x = x(:, ~removed);
end
end
