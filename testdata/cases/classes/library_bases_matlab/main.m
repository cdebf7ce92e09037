% What Octave lacks. The expected values are worked out from MATLAB's documentation.
try
  throw(Diverged(4));
catch failure
  fprintf('%s %s: %s, %d %d\n', class(failure), failure.identifier, failure.message, ...
          failure.step, isa(failure, 'MException'));
end
try
  outer = MException('run:failed', 'failed');
  failure = failure.addCause(outer);
  failure.rethrow();
catch again
  fprintf('%d %s %s\n', again.step, again.cause{1}.message, again.getReport('basic'));
end

tank = Tank;
filled = addlistener(tank, 'Filled', @(source, data) fprintf('%s %d\n', data.EventName, source.level));
tank.addlistener('Overflow', @(~, data) fprintf('spilt %d\n', data.amount));
tank.fill(4);
filled.Enabled = false;
tank.fill(8);
filled.Enabled = true;
twin = copy(tank);
twin.fill(1);
delete(filled);
tank.fill(2);
try
  notify(tank, 'Emptied');
catch failure
  disp(failure.identifier);
end

file = [tempname '.mat'];
tank.cache = 'warm';
packed = [Packed Packed];
packed(2).value = 6;
save(file, 'tank', 'packed', 'again');
back = load(file);
back.tank.fill(1);
fprintf('%s %d, %d %d, %d\n', back.tank.cache, back.tank.level, back.packed.value, back.again.step);
listed = whos('-file', file, 'p*');
fprintf('%s; %s %s\n', strjoin(who('-file', file)', ' '), listed.class, mat2str(listed.size));
delete(file);

[found, place] = ismember([Side.Top Side.Left], [Side.Right Side.Top]);
fprintf('%d ', found, place, ismember(twin, [tank twin]), ismember(Side.Left, {'Left', 'Top'}));
tools.setup;
fprintf('%d\n', from_package);
!echo "from the shell" | tr a-z A-Z
