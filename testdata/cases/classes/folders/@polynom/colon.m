function p = colon(p, n)
p.c = p.c(1:n);
