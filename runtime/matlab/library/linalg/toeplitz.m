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
    % No call here makes a sparse matrix, so a program with only full ones does not pay for them.
    at = find(diagonals) + zeros(1, n);
    i = at - (n:-1:1) + 1;
    places = i + m * (0:n - 1);
    inside = i >= 1 & i <= m;
    T = diagonals([]);
    T(m, n) = 0;
    T(places(inside)) = diagonals(at(inside));
else
    T = reshape(diagonals((0:m - 1)' + (n:-1:1)), m, n);
end
end
