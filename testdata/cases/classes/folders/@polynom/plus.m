function r = plus(a, b)
a = polynom(a); b = polynom(b);
n = max(numel(a.c), numel(b.c));
r = polynom(padded(a, n) + padded(b, n));
