function write_log(name, count)
urls = {'/index.html', '/api/users/%d', '/api/users/%d/orders?page=2&sort=date', '/img/logo.png', '/search?q=x%d'};
verbs = {'GET', 'GET', 'POST', 'PUT'}; codes = [200 200 200 304 404 200 500];
fid = fopen(name, 'w');
fprintf(fid, '# access log\n\n');
seconds = 0; state = 7;
for k = 1:count
    state = mod(state*16807, 2^31 - 1);
    seconds = seconds + mod(state, 2700);
    code = codes(mod(state, 7) + 1);
    if code == 304, bytes = '-'; else, bytes = int2str(mod(state, 90001)); end
    if mod(k, 97) == 0, fprintf(fid, 'worker %d restarted after a time-out\n', k); end
    fprintf(fid, '10.0.%d.%d - %s [%s] "%s %s HTTP/1.1" %d %s %.1fms\n', mod(state, 3), 10 + mod(state, 2), char('a' + mod(state, [26 23 19])), ...
        datestr(datenum(2024, 2, 27, 22, 0, seconds), 'dd/mmm/yyyy:HH:MM:SS'), verbs{mod(state, 4) + 1}, ...
        strrep(urls{mod(state, 5) + 1}, '%d', num2str(k)), code, bytes, mod(state, 499)*2);
end
fclose(fid);
end
