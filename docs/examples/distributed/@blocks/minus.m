function C = minus(A, B)
C = each(@minus, A, B);
