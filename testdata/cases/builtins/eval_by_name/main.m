% Without the interpreter, a name of unknown origin finds what a literal spells or begins. Octave
% would find cosh too.
names = cellfun(@(tail) ['step_' tail], {'up', 'down'}, 'UniformOutput', false);
for k = 1:2
    disp(feval(names{k}, 5));
end
disp([exist(names{1}), exist(fliplr('hsoc')), exist('OCTAVE_VERSION', 'builtin')]);
unknown = {fliplr('hsoc')};
feval(unknown{1}, 0);

function y = step_up(x)
y = x + 1;
end
function y = step_down(x)
y = x - 1;
end
