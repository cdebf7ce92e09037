function C = times(A, B)
C = each(@times, A, B);
