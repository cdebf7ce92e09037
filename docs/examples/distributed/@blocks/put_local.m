function A = put_local(A, part)
%PUT_LOCAL Replaces this rank's columns.
A.local(:, :) = part;
