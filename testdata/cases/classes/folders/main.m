% @folder classes: dispatch, inheritance, precedence, indexing, and arrays of objects.
p = polynom([1 2 3]);
fprintf('%s %d %d %d\n', class(p), isobject(p), isa(p, 'polynom'), isstruct(p));
show(p + 1); show(2 * p); show([p, p]); show([p; 1]); show(p'); show(p:2);
fprintf('%g ', p(2), p([0 1]), p.c, p.c(2), p.c(end), p{1}, p(end), p{end - 1}); fprintf('\n');
holder.inner = {p};
fprintf('%g ', holder.inner{1}.c(2:3), holder.inner{1}(1)); fprintf('\n');
p.c(2) = 7; p{1} = 4; holder.inner{1}.c = [9 9];
show(p); show(holder.inner{1});
subs = {':', 2};
describe = spy_on();
describe(subs{:}).a{1:2, 'x'};
describe.b(3) = 1;
describe(2) = [];
[first, second] = describe(1);
fprintf('%d %d, size %s, numel %d\n', first, second, mat2str(size(describe)), builtin('numel', describe));
disp(cellfun(@length, {describe, 1:2}));
letters = 'abcdef';
disp(letters(describe));
if p, disp('true'); end
try, p.nothing, catch err, disp(err.message); end

% Dispatch on any argument, ahead of built-ins and of handles.
disp(zeros(2, 3, describe)); disp(zeros(1, 2));
f = @zeros; disp(f(1, 1, describe));
disp(feval('degree', p)); disp(cellfun(@degree, {p, p * p}));
disp(p + describe); disp(describe + p);

% A child sees its own fields, and its parent's methods the parent's.
s = stock('ore', 10, 3);
fprintf('%s %d %d %g %s\n', class(s), isa(s, 'asset'), isa(s, 'polynom'), worth(s), label(s));
s = rename(s, 'tin');
fprintf('%s %s %s\n', class(s), label(s), strjoin(fieldnames(struct(s))', ','));
disp(s + describe);
try, s.count, catch, disp('fields are private'); end
many = [s, stock('gas', 1, 2)]; many(3) = s;
fprintf('%s %g %g\n', mat2str(size(many)), worth(many(2)), total(many));
disp(isequal(s, many(3))); disp(isequal(s, many(2)));
disp(ismethod(s, 'worth')); disp(ismethod(s, 'nothing'));

% The same indexing, as functions.
data.list = {1, [2 3 4]};
path = substruct('.', 'list', '{}', {2}, '()', {[1 3]});
disp(subsref(data, path));
data = subsasgn(data, path, [0 0]); disp(data.list{2});
disp(subsref(magic(3), substruct('()', {':', 2}))');
grown = subsasgn([], substruct('.', 'a', '()', {3}), 5); disp(grown.a);
