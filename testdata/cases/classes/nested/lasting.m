% Shared variables that are global, persistent, or used by name.
function lasting()
  global total
  persistent calls
  if isempty(calls), calls = 0; total = 10; end
  value = 1;
  count();
  fprintf('%d %d %d\n', calls, total, value);
  eval(sprintf('clear %s', 'value'));
  value = 6;
  show();
  function count()
    calls = calls + 1;
    total = total + calls;
    eval(sprintf('%s = 5;', 'value'));
  end
  function show()
    disp(value);
  end
end
