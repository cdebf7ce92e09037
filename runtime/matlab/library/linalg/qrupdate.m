function [Q, R] = qrupdate(Q, R, u, v)
%QRUPDATE The QR factors of A + u*v', from those of A.
narginchk(4, 4);
require_square('qrupdate', Q);
[Q, R] = retriangulate(Q, [Q' * u, R]);
[Q, R] = retriangulate(Q, R(:, 2:end) + R(:, 1) * v');
end
