% What Octave lacks. The values are worked out from MATLAB's documentation of inputParser.
p = inputParser;
addOptional(p, 'shape', 'square', @(x) any(strcmp(x, {'square', 'wide'})));
addParameter(p, "width", 1, @mustBePositive);
addParameter(p, 'widthUnit', 'cm');
addParameter(p, 'height', 2);
addParameter(p, 'heading', '', 'PartialMatchPriority', 2);
disp(strjoin(p.Parameters));
calls = {{'wide', 'widthU', 'm'}, {"width", 3, 'he', 4, 'width', 5}, {'shape', 'wide'}, {'wid', 1}, {'round'}, ...
         {'square', 'depth', 1}, {'square', 'height'}, {'square', 3, 4}, {'width', -1}};
for k = 1:numel(calls)
  attempt(p, calls{k});
end
strict = copy(p);
strict.PartialMatching = false; strict.CaseSensitive = true;
attempt(strict, {'wide', 'heig', 1}); attempt(strict, {'wide', 'Height', 1}); attempt(p, {'wide', 'Heig', 1});
disp(strjoin(fieldnames(p.Results)'));
empty = inputParser; parse(empty); disp(size(empty.UsingDefaults, 2));

function attempt(p, args)
try
  parse(p, args{:});
  fprintf('%s %d %s %d\n', p.Results.shape, p.Results.width, p.Results.widthUnit, p.Results.height);
catch err
  disp(err.identifier);
end
end
