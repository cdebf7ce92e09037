function T = toeplitz(column, row)
%TOEPLITZ Matrix that is constant along its diagonals.
narginchk(1, 2);
if nargin == 1
    row = column;
    if ~isreal(row)
        column(2:end) = conj(row(2:end));
    end
elseif ~isempty(column) && ~isempty(row) && ~isequaln(column(1), row(1))
    warning('MATLAB:toeplitz:DiagonalConflict', 'The column and the row differ in their first element. The column wins.');
end
m = numel(column);
n = numel(row);
diagonals = [reshape(row(n:-1:2), [], 1); column(:)];
if issparse(diagonals)
    [at, ~, values] = find(diagonals);
    T = spdiags(repmat(values(:).', min(m, n), 1), n - at, m, n);
else
    T = reshape(diagonals((0:m - 1)' + (n:-1:1)), m, n);
end
end
