function [x, removed, is_outlier] = rmoutliers(x, varargin)
%RMOUTLIERS Removes the outliers of a vector, or the rows of a matrix that have one.
narginchk(1, Inf);
is_outlier = isoutlier(x, varargin{:});
args = varargin;
if nargin > 1 && any(strncmpi(args{1}, {'mov', 'per'}, 3))
    args(1:2) = [];
elseif nargin > 1 && is_text(args{1}) && ~strncmpi(args{1}, 'Th', 2)
    args(1) = [];
end
dim = take_dim(args, 1 + isrow(x));
removed = any(is_outlier, 3 - dim);
if dim == 1
    x = x(~removed, :);
else
    x = x(:, ~removed);
end
end
