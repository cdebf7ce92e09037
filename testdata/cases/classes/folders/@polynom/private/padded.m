function c = padded(p, n)
c = [zeros(1, n - numel(p.c)), p.c];
