% Variables that a callee reads and makes by name, and what a function knows of its call.
1;
function plant(name, value)
assignin('caller', name, value);
end
function value = peek(where, text)
value = evalin(where, text);
end
function middle(given, other)
level = 'middle';
plant(['un' 'named'], 5);
disp(peek('caller', 'level')); disp(peek('base', 'level'));
disp([peek('caller', 'unnamed * given'), eval(['nar' 'gin'])]);
disp(evalin('caller', 'no_such_name', '-1'));
evalin('base', 'made_below = count + 1; count = 10;');
disp(strjoin(who('g*', 'l*', 'o*', 'u*')', ' '));
end
function names(a, b, c)
fprintf('[%s] [%s] [%s]\n', inputname(1), inputname(2), inputname(3));
end
function where_am_i()
stack = dbstack();
fprintf('%s in %s\n', stack(1).name, mfilename());
end
function deeper(n)
if n > 0, eval(sprintf('deeper(%d)', n - 1)); else, error('deep:end', 'bottom'); end
end
level = 'base';
count = 1;
middle(2);
disp([made_below, count, exist('unnamed')]);
names(count, level, count);
through = @names;
through(level, count, level);
eval(['names(made_below, ' 'level, count)']);
where_am_i();
try, deeper(20); catch e, disp(e.identifier); end
global everywhere
everywhere = int16([1 2 3]);
disp([isglobal('everywhere'), isglobal('count')]);
box = {1, int8(2)};
for entry = whos('box', 'every*')'
    fprintf('%s %s %d %s %d\n', entry.name, mat2str(entry.size), entry.bytes, entry.class, entry.global);
end
disp([iskeyword('while'), iskeyword('whilst'), any(strcmp(iskeyword(), 'end')), namelengthmax]);
