function p = ctranspose(p)
p.c = p.c(1:end - 1) .* (degree(p):-1:1);
