% Where Octave differs. The values are worked out from MATLAB's documentation of containers.Map.
m = containers.Map(["b" "a"], [2 1]);
m("c") = int8(3);
fprintf('%s %d %d %d\n', class(m('c')), numel(m), isempty(m), isempty(containers.Map()));
fprintf('%d%d\n', isKey(m, ["a" "z"]));
other = containers.Map({'c', 'a', 'x', 'b'}, [3 1 0 2]);
fprintf('%d', isequal({m}, {other})); remove(other, 'x'); fprintf('%d\n', isequal({m}, {other}));

large = containers.Map('KeyType', 'uint64', 'ValueType', 'logical');
large(intmax('uint64')) = 5; large(intmax('uint64') - 1) = 0;
all_keys = keys(large);
fprintf('%d %d %s\n', large.Count, all_keys{2} - all_keys{1}, class(large(all_keys{1})));
zero = containers.Map(0, 'zero'); disp(zero(-0));
holder.table = containers.Map(); holder.table('n') = 1; holder.table('n') = holder.table('n') + 1;
disp(holder.table('n'));

before = keys(m); m('') = 0; m('0') = m(''); fprintf('%s', before{:}, ' '); after = keys(m); fprintf('%s', after{:}, newline);
guards = containers.Map(); guards('g') = onCleanup(@() fprintf('%d left\n', guards.Count)); remove(guards, 'g');

wrong = {@() m('z'), @() values(m, {'a', 'z'}), @() m(1), @() zero('a'), @() assign(m, 'a', 'text'), ...
         @() assign(m, 'a', [1 2]), @() containers.Map({'a', 1}, [1 2]), @() containers.Map({'a', 'b'}, 1:3), ...
         @() containers.Map('KeyType', 'cell', 'ValueType', 'any'), @() keys(struct())};
for k = 1:numel(wrong)
  try
    wrong{k}();
  catch err
    disp(err.identifier);
  end
end
remove(m, 'z'); [~, identifier] = lastwarn; disp(identifier);

function assign(map, key, value)
map(key) = value;
end
