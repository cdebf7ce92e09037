function [Q, R] = qrinsert(Q, R, j, x, orientation)
%QRINSERT The QR factors after a column or a row is inserted before the j-th.
narginchk(4, 5);
require_square('qrinsert', Q);
if nargin == 5 && strcmp(validatestring(orientation, {'col', 'row'}), 'row')
    Q = blkdiag(1, Q);
    [Q, R] = retriangulate(Q([2:j, 1, j + 1:end], :), [x; R]);
else
    [Q, R] = retriangulate(Q, [R(:, 1:j - 1), Q' * x, R(:, j:end)]);
end
end
