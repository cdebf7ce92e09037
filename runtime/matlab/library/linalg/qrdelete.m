function [Q, R] = qrdelete(Q, R, j, orientation)
%QRDELETE The QR factors after the j-th column or row is removed.
narginchk(3, 4);
require_square('qrdelete', Q);
if nargin == 4 && strcmp(validatestring(orientation, {'col', 'row'}), 'row')
    [Q, R] = retriangulate(Q, [Q(j, :)', R]);
    Q = Q([1:j - 1, j + 1:end], 2:end);
    R = R(2:end, 2:end);
else
    R(:, j) = [];
    [Q, R] = retriangulate(Q, R);
end
end
