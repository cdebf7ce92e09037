function H = hankel(column, row)
%HANKEL Matrix that is constant along its anti-diagonals.
narginchk(1, 2);
if nargin == 1
    row = zeros(size(column));
elseif ~isempty(column) && ~isempty(row) && ~isequaln(column(end), row(1))
    warning('MATLAB:hankel:AntiDiagonalConflict', 'The column ends and the row begins differently. The column wins.');
end
m = numel(column);
n = numel(row);
diagonals = [column(:); reshape(row(2:n), [], 1)];
H = reshape(diagonals((1:m)' + (0:n - 1)), m, n);
end
