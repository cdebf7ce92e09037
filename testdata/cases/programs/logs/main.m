% Summarise a web server's access log.
logfile = [tempname() '.log'];
cleaner = onCleanup(@() delete(logfile));
write_log(logfile, 240);

pattern = ['^(?<ip>\d{1,3}(?:\.\d{1,3}){3}) - (?<user>\S+) \[(?<when>[^\]]+)\] ' ...
           '"(?<verb>GET|POST|PUT) (?<url>\S+) HTTP/1\.[01]" (?<status>\d{3}) (?<bytes>\d+|-) (?<ms>[\d.]+)ms$'];
fid = fopen(logfile, 'rt');
if fid == -1, error('logs:open', 'Cannot open %s', logfile); end
entries = []; bad = {}; lineno = 0;
while ~feof(fid)
    tline = fgetl(fid); lineno = lineno + 1;
    if ~ischar(tline), break; end
    if isempty(strtrim(tline)) || strncmp(tline, '#', 1), continue; end
    e = regexp(tline, pattern, 'names', 'once');
    if isempty(regexp(tline, pattern, 'once'))
        bad(end+1, :) = {lineno, tline};
        continue
    end
    e.status = str2num(e.status); e.bytes = str2double(e.bytes); e.ms = sscanf(e.ms, '%f');
    entries = [entries, e];
end
fclose(fid);
when = num2cell(datenum({entries.when}, 'dd/mmm/yyyy:HH:MM:SS'));
[entries.time] = when{:};
fprintf('%d entries, %d rejected\n', numel(entries), size(bad, 1));
bad = bad'; fprintf('  line %3d: %.24s\n', bad{:});
t = [entries.time];
fprintf('from %s to %s\n', datestr(min(t), 31), datestr(max(t), 'ddd dd mmm yyyy HH:MM PM'));
fprintf('span %.0f s; a month on is %s\n', etime(datevec(t(end)), datevec(t(1))), datestr(addtodate(t(1), 1, 'month'), 1));

[days, ~, which] = unique(floor(t));
for d = 1:numel(days)
    [~, dayname] = weekday(days(d), 'long');
    fprintf('%-9s %s %s\n', dayname, datestr(days(d), 'yyyy-mm-dd'), repmat('*', 1, round(sum(which == d)/4)));
end
[yr, mo, ~, hr] = datevec(t);
fprintf('busiest hour %02d; the first month has %d days\n', mode(hr), eomday(yr(1), mo(1)));

byPath = containers.Map();
byStatus = containers.Map('KeyType', 'int32', 'ValueType', 'double');
for e = entries
    [path, query] = strtok(e.url, '?');
    path = regexprep(path, {'/\d+', '\.(png|css)$'}, {'/:id', '.*'});
    if ~byPath.isKey(path), byPath(path) = struct('ms', [], 'queries', {{}}); end
    s = byPath(path);
    s.ms(end+1) = e.ms;
    pairs = regexp(query, '(\w+)=([^&]*)', 'tokens');
    s.queries = union(s.queries, cellfun(@(p) p{1}, pairs, 'UniformOutput', false));
    byPath(path) = s;
    if isKey(byStatus, e.status), byStatus(e.status) = byStatus(e.status) + 1; else, byStatus(e.status) = 1; end
end
width = max(cellfun('length', keys(byPath)));
for k = byPath.keys()
    s = byPath(k{:});
    fprintf('%-*s %3d  median %6.1f  p95 %6.1f  %s\n', width, k{1}, numel(s.ms), median(s.ms), prctile(s.ms, 95), strjoin(s.queries(:)', ','));
end
disp([cell2mat(keys(byStatus)); cell2mat(values(byStatus))])
try
    byStatus(418);
catch
    disp('no teapots')
end

failed = entries(ismember([entries.status], [404 500]));
[ips, ~, j] = unique({failed.ip});
[n, order] = sort(accumarray(j(:), 1), 'descend');
for k = 1:min(3, length(n))
    octets = uint32(sscanf(ips{order(k)}, '%d.%d.%d.%d'));
    fprintf('%15s (0x%08X) failed %d times\n', regexprep(ips{order(k)}, '\d+$', 'x'), typecast(uint8(flipud(octets)), 'uint32'), n(k));
end
bytes = [entries.bytes];
fprintf('%s bytes sent\n', regexprep(sprintf('%d', sum(bytes(~isnan(bytes)))), '(?<=\d)(?=(\d{3})+$)', ','));
disp(jsonencode(orderfields(rmfield(failed(1), {'time', 'when', 'bytes'}))))
