function B = abs(A)
B = each(@abs, A);
