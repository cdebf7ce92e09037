% Resonance of a Duffing oscillator over a grid of parameters. The sweep is interrupted, and resumes from its checkpoint.
outdir = tempname;
if ~exist(outdir, 'dir'), mkdir(outdir); end
checkpoint = fullfile(outdir, 'checkpoint.mat');
cfg = struct('damping', [0.1 0.2 0.4], 'omega', 0.8:0.2:1.6, 'force', 0.3, 'note', 'hardening spring');
cfg.started = datestr(datenum(2019, 3, 14, 9, 26, 0), 'yyyy-mm-dd HH:MM');
timer = tic;

for attempt = 1:2
    clear amplitude done
    if exist(checkpoint, 'file') == 2
        load(checkpoint, 'amplitude', 'done');
        fprintf('resuming with %d of %d done\n', nnz(done), numel(done));
    else
        amplitude = NaN(length(cfg.damping), length(cfg.omega));
        done = false(size(amplitude));
    end
    logfile = fopen(fullfile(outdir, 'sweep.log'), 'at');
    try
        for job = find(~done(:))'
            if attempt == 1 && job == 8, error('sweep:walltime', 'out of time at job %d', job); end
            [a, b] = ind2sub(size(done), job);
            result = duffing(cfg.damping(a), cfg.omega(b), cfg.force);
            save(fullfile(outdir, sprintf('run_%03d.mat', job)), '-struct', 'result', '-v7');
            amplitude(job) = result.peak; done(job) = true;
            save([checkpoint '.tmp'], 'amplitude', 'done', 'cfg', '-v7');
            movefile([checkpoint '.tmp'], checkpoint);
            fprintf(logfile, 'job=%d zeta=%g omega=%g peak=%.4f\n', job, cfg.damping(a), cfg.omega(b), result.peak);
        end
    catch stop
        disp(['stopped: ' stop.message]);
    end
    fclose(logfile);
end

saved = load(checkpoint);
fprintf('%s; settings kept: %d; begun %s\n', strjoin(sort(fieldnames(saved))', ', '), isequal(saved.cfg, cfg), saved.cfg.started);
files = dir(fullfile(outdir, 'run_*.mat'));
for k = numel(files):-1:1
    runs(k) = orderfields(load(fullfile(outdir, files(k).name)));
end
[~, best] = max([runs.peak]);
[~, stem] = fileparts(files(best).name);
fprintf('%d runs; the largest is %s, at omega = %.1f, with a %s trace of %d\n', numel(runs), stem, runs(best).omega, ...
    class(runs(best).trace), numel(runs(best).trace));

fid = fopen(fullfile(outdir, 'sweep.log'));
columns = textscan(fid, 'job=%d zeta=%f omega=%f peak=%f');
fclose(fid);
fprintf('the log has %d lines, mean peak %.3f\n', numel(columns{1}), mean(columns{4}));
dlmwrite(fullfile(outdir, 'table.csv'), [cfg.omega; amplitude], 'precision', '%.3f');
fprintf('%s', fileread(fullfile(outdir, 'table.csv')));

try
    fig = figure('Visible', 'off', 'Position', [100 100 800 350], 'Color', 'w');
    subplot(1, 2, 1);
    lines = plot(cfg.omega, amplitude', 'o-', 'LineWidth', 1.5); grid on; hold on
    set(lines(1), 'MarkerFaceColor', get(lines(1), 'Color'));
    xlabel('\omega / \omega_0'); ylabel('max |x|'); set(gca, 'FontSize', 11, 'XTick', cfg.omega);
    legend(arrayfun(@(z) sprintf('\\zeta = %g', z), cfg.damping, 'UniformOutput', false), 'Location', 'NorthWest');
    subplot(1, 2, 2);
    contourf(cfg.omega, cfg.damping, amplitude, 8); colorbar; colormap(flipud(hot)); axis tight
    title(cfg.note, 'Interpreter', 'none');
    print(fig, '-dpng', '-r80', fullfile(outdir, 'resonance.png'));
    close(fig);
catch failure
    fprintf(2, 'no plot: %s\n', failure.message);
end

delete(fullfile(outdir, '*.*'));
rmdir(outdir);
fprintf('cleaned up: %d, timed: %d\n', ~isfolder(outdir), toc(timer) > 0);
