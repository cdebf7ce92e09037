% A clinic as a network of queues, set up from a configuration file.
fid = fopen('clinic.cfg', 'w');
fprintf(fid, '%s\n', '% minutes', 'horizon = 8*60', 'arrival = @(u) -4*log(u)', 'desk.servers = 1', ...
    'desk.service = @(u) 1 + 4*u', 'doctor.servers = 2   % on weekdays', 'doctor.service = @(u) 8*(-log(u))^(1/2)', ...
    'doctor.order = ''short''', 'marks = [0 5 15 Inf]', 'broken = 3 +* 4');
fclose(fid);
cfg = struct;
for line = regexp(fileread('clinic.cfg'), '\n', 'split')
    setting = regexp(regexprep(line{1}, '%.*', ''), '^\s*([\w.]+)\s*=\s*(.*?)\s*$', 'tokens', 'once');
    if isempty(setting), continue, end
    [key, text] = setting{:};
    try
        if text(1) == '@', value = str2func(text); else, value = eval([text ';']); end
        path = strsplit(key, '.');
        cfg = subsasgn(cfg, struct('type', '.', 'subs', path), value);
    catch
        fprintf('ignoring %s\n', key);
    end
end
delete('clinic.cfg');
fprintf('settings: %s\n', strjoin(fieldnames(cfg).', ', '));

for doctors = cfg.doctor.servers + [0 1]
    engine = sim.Engine(42);
    doctor = sim.Station(engine, 'doctor', cfg.doctor, 'Servers', doctors);
    pairs = [fieldnames(cfg.desk), struct2cell(cfg.desk)]';
    desk = sim.Station(engine, 'desk', pairs{:}, 'Next', doctor);
    t = 0;
    while t < cfg.horizon
        engine.schedule(t, @desk.arrive, struct('born', t));
        t = t + cfg.arrival(engine.draw());
    end
    engine.run;
    fprintf('%d doctors: closed at %s after %d events\n', doctors, sim.Engine.clock(engine.Now), engine.Fired);
    stations = {desk, doctor};
    for k = 1:numel(stations)
        disp(stations{k});
        counts = histc(stations{k}.Waits, cfg.marks);
        fprintf('    waits by band: %s\n', mat2str(counts(1:end-1)));
    end
end
alias = desk.Next;
alias.Name = 'surgeon';
fprintf('%s, %s, handle: %d, has arrive: %d\n', doctor.Name, class(alias), isa(alias, 'handle'), ismethod(alias, 'arrive'));

attempts = {@() sim.Station(engine, 'x', 'Servers', -1), @() sim.Station(engine, 'x', 'Order', 'random'), ...
            @() engine.schedule(0, @disp, 1), @() sim.Station(engine, 'x', 'Colour', 3)};
for k = 1:numel(attempts)
    try
        attempts{k}();
        disp('accepted');
    catch ME
        if strncmp(ME.identifier, 'sim:', 4)
            fprintf('%d: %s (%s)\n', k, ME.message, ME.identifier);
        else
            fprintf('%d: refused\n', k);
        end
    end
end
