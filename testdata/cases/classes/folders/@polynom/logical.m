function t = logical(p)
t = any(p.c);
