% The stack of an error has the line of the text and the line of the eval.
disp(1);
eval(sprintf('x = 1;\ny = x(%d);', 2));
