calls = {{'a.dat'}, {'a.dat', 5}, {'a.dat', 5, 'tolerance', 0.5}, {'a.dat', 'MODE', 'fast'}, ...
         {'a.dat', 2, struct('Mode', 'slow', 'Tolerance', 3)}, {'a.dat', 2, 'verbose'}, ...
         {'a.dat', 1, 'Colour', 'red'}, {}, {7}, {'a.dat', -1}, {'a.dat', 1, 'Mode', 'other'}, ...
         {'a.dat', 1, 'Tolerance', 'x'}};
for keeps = [false true]
  for k = 1:numel(calls)
    p = inputParser;
    p.FunctionName = 'solve';
    p.KeepUnmatched = keeps;
    p.addRequired('file', @ischar);
    addOptional(p, 'count', 1, @(x) isnumeric(x) && x > 0);
    addParameter(p, 'Tolerance', 1e-3, @(x) validateattributes(x, {'numeric'}, {'scalar'}));
    p.addParamValue('Mode', 'auto', @(x) any(strcmp(x, {'fast', 'slow'})));
    p.addSwitch('verbose');
    try
      p.parse(calls{k}{:});
      r = p.Results;
      fprintf('%s %d %g %s %d [%s] [%s]\n', r.file, r.count, r.Tolerance, r.Mode, r.verbose, ...
              strjoin(sort(p.UsingDefaults)), strjoin(fieldnames(p.Unmatched)'));
    catch
      disp('refused');
    end
  end
end
