function r = vertcat(a, b)
r = polynom([a.c, -b]);
