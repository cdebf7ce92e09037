function n = end(p, k, count)
n = numel(p.c);
