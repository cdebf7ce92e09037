function C = plus(A, B)
C = each(@plus, A, B);
