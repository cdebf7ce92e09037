% Every kind of statement and expression, as text that the translator cannot see.
texts = {
    'a = magic(4); b = a(end, 2:end), a(:, 1) = []; disp(size(a))'
    's.list = {}; for k = 1:3, s.list{end + 1} = k ^ 2; end, disp([s.list{:}])'
    'n = 0; while true, n = n + 1; if n == 2, continue, elseif n > 3, break, end, disp(n), end'
    'for c = [1 2; 3 4], disp(c''), end, for c = {1, ''a''}, disp(class(c)), end'
    'switch ''two'', case {''one'', ''two''}, disp(2), otherwise, disp(0), end'
    'try, error(''my:id'', ''n is %d'', n); catch e, disp(e.identifier), disp(e.message), end'
    '[q, ~] = deal(1, 2); [r.x, r.y] = max([4 9 2]); c = cell(1, 2); [c{:}] = size(a); disp([q r.x r.y c{:}])'
    't(3).v = 1; [t.v] = deal(4, 5, 6); t(2) = []; disp([t.v]), disp(t(end).(''v''))'
    'scale = 3; f = @(x, varargin) scale * x + numel(varargin); scale = 0; disp(f(2, 0, 0))'
    'g = @(m) @(x) m * x; h = g(5); disp(h(2)); p = @() size(a); [rows, cols] = p(); disp([rows cols])'
    'disp(cellfun(@numel, {''ab'', ''''})); disp(arrayfun(@(k) k + n, 1:2))'
    '3 + 4; disp(ans), 2 * ans'
    'disp hello'
    'if [] | 1, disp(''empty''), end, if 1 | no_such_name, disp(''stopped early''), end'
    'disp(0 && no_such_name); disp(-2 ^ 2 + ~0); disp(int8(100) * 2); z = (1 + 2i)''; disp(imag(z))'
    'v = 1:5; disp(v(min(end, 9))); v([1 end]) = v([end 1]); disp(v)'
    'global shared_value; shared_value = 7; disp(read_global()); clear shared_value; disp(exist(''shared_value''))'
    'eval([''deep = '' num2str(n) '';'']); disp(deep)'
    sprintf('total = 0;  %% a comment\nfor k = 1:4\n  total = total + ...\n k;\nend\ndisp(total)')
    ''
    };
for index = 1:numel(texts)
    eval(texts{index});
end
disp(n + total);
disp(f(1));

% Values, and temporaries of the statement that the text stands in.
text = 'size(a)';
[height, width] = eval(text);
disp([height, width, (1:2) * 2 + eval(text) .* (3:4)]);
disp(eval(['1' '+'], ['5' '0']));
eval(['no_such_' 'name'], 'disp(''fell back'')');
for bad = {'x = (1', 'no_such_name', 'a(99)', 'y = size(a, 1, 2, 3){2}', '[u, w] = 1;'}
    try
        eval(bad{1});
    catch
        fprintf('refused %s\n', bad{1});
    end
end
[printed] = evalc(['fprintf(''%d,'', v' '); n']);
fprintf('<%s>\n', printed);
try, evalc(['disp(1); error(''lost' ''')']); catch e, disp(e.message); end
fprintf('<%s>\n', evalc('fprintf(''%d'', numel(evalc(''disp(10)'')))'));

% Literal text, which is compiled in place.
eval('fixed = 2; for k = 1:3, fixed = fixed * k; end');
eval('error(''first'')', 'disp(lasterr)');
first = eval('@(x) x + fixed'); second = eval('@(x) x - fixed');
disp([eval('fixed + 1'), first(1), second(1)]);
try, eval('1 +* 2'); catch, disp('a syntax error is caught'); end

% More texts than are cached, and more variables than a first table holds.
for k = 1:1200
    eval(sprintf('item%d = %d;', k, k));
end
disp([numel(who('item*')), eval(sprintf('item%d + item%d', 1, 1200))]);

for text = {'[1 2; 3 4]', '1:3', 'pi > 3', 'n', '1 2 (', '', ['1 2'; '3 4'], 'int8([1 200])'}
    [value, is_valid] = str2num(text{1});
    fprintf('%d %s %s\n', is_valid, class(value), mat2str(value));
end
for source = {'@(x, y) x .^ 2 + y', 'hypot', '@(varargin) numel([''its'', varargin{:}])'}
    made = str2func(source{1});
    again = str2func(func2str(made));
    disp([made(3, 4), again(3, 4)]);
end
disp(feval(['co' 'sh'], 0));
disp(cellfun(lower('SIN'), {0}));
disp(feval(['poly' 'int'], [3 2]));
disp(cellfun(@str2num, {'1', '2 + 3'}));
wave = inline('a * cos(pi * t)');
disp(wave(2, 1)); disp(formula(inline('x')));  disp(strjoin(argnames(wave)', ' '));
square = vectorize(inline('w ^ 2 / u', 'u', 'w'));
disp(square(2, [2 4])); disp(vectorize('a*b.^2/c'));
