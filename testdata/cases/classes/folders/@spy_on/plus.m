function r = plus(a, b)
r = [class(a) ' plus ' class(b)];
