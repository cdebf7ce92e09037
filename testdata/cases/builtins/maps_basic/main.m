m = containers.Map({'pear', 'apple', 'fig'}, [3 1 2])
disp(m);
m('kiwi') = 7; m('apple') = m('apple') + 10; m('A') = 0;
fprintf('[%s]', strjoin(keys(m), '|')); disp(cell2mat(values(m)));
disp(isKey(m, {'fig', 'plum', 3})); disp(m.isKey('kiwi'));
disp(values(m, {'fig'; 'pear'}));
alias = m; alias.remove('fig'); remove(alias, {'A', 'kiwi'});
fprintf('%d %d %d %d %s %s %s\n', m.Count, length(m), size(m), class(m), class(m.Count), m.ValueType);
fprintf('%d %d %d\n', isobject(m), isa(m, 'containers.Map'), isa(m, 'handle'));

made = {containers.Map(), containers.Map('a', 1), containers.Map(3, 'text'), containers.Map('v', [1 2 3]), ...
        containers.Map([3 1 2], {'c', 'a', 'b'}), containers.Map({'a', 'b'}, {1, 'x'}), ...
        containers.Map({'a', 'b'}, [true false]), containers.Map({'a', 'b'}, {1, 2}, 'UniformValues', false), ...
        containers.Map(single([2 1]), int8([5 6])), containers.Map('KeyType', 'int32', 'ValueType', 'any'), ...
        containers.Map('ValueType', 'char', 'KeyType', 'uint64'), containers.Map({'k', 'k'}, [1 2])};
for k = 1:numel(made)
  each = made{k};
  fprintf('%s %s %d %s\n', each.KeyType, each.ValueType, each.Count, mat2str(size(each.keys())));
end

nested = containers.Map('KeyType', 'double', 'ValueType', 'any');
nested(2.5) = struct('list', [4 5 6]); nested(-1) = {1, 'two'}; nested(Inf) = m;
inner = nested(Inf); pair = nested(-1);
fprintf('%d %s %d\n', nested(2.5).list(2), pair{2}, inner('pear'));
disp(cell2mat(nested.keys()));
both = [containers.Map({'a', 'b'}, [1 2]); containers.Map({'b', 'c'}, [20 30])];
disp(both.keys()); disp(both.values({'a', 'c'}));

% Against a plain array, through growth, removal and sorting.
numbers = containers.Map('KeyType', 'double', 'ValueType', 'double');
texts = containers.Map();
model = zeros(1, 200); state = 1; is_same = true;
for step = 1:1500
  state = mod(state * 1103 + 12345, 65537); key = mod(state, 200) + 1; name = sprintf('key %03d', key);
  if model(key) && mod(state, 3) == 0
    numbers.remove(key); texts.remove(name); model(key) = 0;
  else
    numbers(key) = step; texts(name) = step; model(key) = step;
  end
  is_same = is_same && numbers.Count == nnz(model) && isKey(texts, name) == (model(key) > 0);
  if mod(step, 100) == 0
    is_same = is_same && isequal(cell2mat(keys(numbers)), find(model)) && isequal(cell2mat(values(texts)), model(model > 0));
  end
end
disp(is_same);
remove(numbers, keys(numbers)); numbers(4) = 1; disp(numbers.Count);
