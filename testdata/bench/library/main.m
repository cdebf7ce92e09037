% Times one library call, named by KERNEL, on about SIZE elements. Prints the best time of several
% runs, and a digest of the result. Octave runs this same file.
n = str2double(getenv('SIZE'));
action = prepare(getenv('KERNEL'), n);
best = Inf;
spent = 0;
for run = 1:25
    clear result
    started = tic;
    result = action();
    seconds = toc(started);
    best = min(best, seconds);
    spent = spent + seconds;
    if spent > 0.5 && ~(run < str2double(getenv('LEAST_RUNS'))), break, end
end
values = double(full(result(result ~= 0)));
fprintf('%.6g %.10g\n', best, sum(abs(values(:)) .* (1 + mod((1:numel(values))', 7))));
