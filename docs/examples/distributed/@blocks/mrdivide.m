function C = mrdivide(A, B)
C = each(@rdivide, A, B);
