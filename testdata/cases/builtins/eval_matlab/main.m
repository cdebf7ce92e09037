% Objects, strings and arguments blocks in evaluated text, and what is refused. Octave lacks these;
% the values follow from MATLAB's documentation and docs/eval.md.
show('c = Counter(5); d = c; d.add(2); add(c, 1); fprintf(''%d\n'', c.count)');
show('c = Counter(1); c.count = 4; h = @c.add; h(1); fprintf(''%d\n'', c + c)');
show('h = @Counter.unit; fprintf(''%d %d %d %d\n'', Counter.unit, Counter.unit(), h(), Counter.LIMIT)');
show('m = containers.Map(); m(''k'') = [1 2]; fprintf(''%d %d\n'', m.Count, m.isKey(''k''))');
show('s = "a" + 1; fprintf(''%s %s\n'', class(s), s)');
show('[text, value] = evalc(''size(ones(2, 3), 2)''); fprintf(''%d %d\n'', numel(text), value)');
show('fprintf(''%d\n'', contains(evalc(''warning(''''careful'''')''), ''careful''))');
show('f = inline(''x + P1 * P2'', 2); fprintf(''%d\n'', f(1, 2, 3))');
show('f = @(x) x; g = @(x) x; fprintf(''%d %d\n'', isequal(f, f), nargin(g))');
show('named(text, 1 + 1)');
show('disp(1), return, disp(2)');
show(['disp(' hide('bwfsbhf') '(2, ''By'', 3))']);
show([hide('bwfsbhf') '(-1)']);
show([hide('Votffo') '()']);
show([hide('oftujoh') '()']);
show([hide('NQJ`Joju') ';']);
show('function f(), end');
show('break');
show('x = 1 +');
show('y = eval(''x = 1'')');
show('eval(text)');
show('global text');
closed();

function show(text)
try
    eval(text);
catch failure
    disp(failure.identifier);
end
end

% So that the translator does not see the name.
function name = hide(shifted)
name = char(shifted - 1);
end

function named(a, b)
fprintf('[%s] [%s]\n', inputname(1), inputname(2));
end

function closed()
x = 1;
try
    feval(str2func(hide('joufsgfsf')));
catch failure
    fprintf('%s %d\n', failure.identifier, x);
end
end
