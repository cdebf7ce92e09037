% Events, and enumerations in built-ins. Octave has neither; the values follow MATLAB's documentation.
tank = Tank;
filled = addlistener(tank, 'Filled', @(source, data) fprintf('%s to %d\n', data.EventName, source.Volume));
spilt = addlistener(tank, "Overflow", @(~, data) fprintf('spilt %d\n', data.Amount));
tank.fill(3);
tank.fill(3);
filled.Enabled = false;
tank.fill(1);
delete(spilt);
tank.fill(1);
tank.Next(end + 1) = Tank;
fprintf('%d %d %d\n', numel(tank.Next), numel(tank.Spare), numel(properties(tank)));

phases = Phase(["Gas" "Solid" "Gas"]);
[kinds, ~, which] = unique(phases);
fprintf('%s ', kinds, sort(Level([200 1])), setdiff(phases, Phase.Gas));
fprintf('%d ', which, ismember(phases, {'Gas', 'Plasma'}), Level('High'), bitor(Level.Low, Level.High), ...
        max([Level.Low, Level.High]), 0 * Level.Low);
fprintf('\n');
attempts = {@() Level(7), @() Phase('Plasma'), @() notify(tank, 'Emptied')};
for k = 1:numel(attempts)
    try
        attempts{k}();
    catch problem
        disp(problem.identifier);
    end
end
