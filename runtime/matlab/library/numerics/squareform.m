function y = squareform(x, direction)
%SQUAREFORM Turns the row that pdist gives into a matrix, or back.
narginchk(1, 2);
to_matrix = isvector(x);
if nargin > 1
    to_matrix = strcmp(match_word('squareform', direction, {'tovector', 'tomatrix'}), 'tomatrix');
end
count = (1 + sqrt(1 + 8 * numel(x))) / 2;
if to_matrix && count == fix(count)
    y = zeros(count, 'like', x);
    y(tril(true(count), -1)) = x;
    y = y + y.';
elseif ~to_matrix && size(x, 1) == size(x, 2) && ~any(diag(x))
    y = reshape(x(tril(true(size(x)), -1)), 1, []);
else
    error('stats:squareform:BadInput', ...
          'squareform: expected a value for each pair, or a square matrix with a zero diagonal');
end
end
