function B = sin(A)
B = each(@sin, A);
