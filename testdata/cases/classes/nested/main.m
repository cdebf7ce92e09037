% Nested functions: shared variables, closures that outlive their maker, depth and recursion.
[next, reset] = counter(5);
other = counter(100);
next(); next(); other();
fprintf('%d %d\n', next(), other());
reset(); disp(next());
disp(layers(2));
disp(walk({1, {2, 3, {4}}, 5}));
scoping();
lasting(); lasting();
