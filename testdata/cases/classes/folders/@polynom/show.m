function show(p)
fprintf('<%s>\n', num2str(p.c));
