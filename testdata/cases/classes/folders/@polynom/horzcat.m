function r = horzcat(a, b)
r = polynom([a.c, b.c]);
