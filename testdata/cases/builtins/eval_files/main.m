% Functions and scripts that are found and read while the program runs.
here = fileparts(mfilename('fullpath'));
folder = [here '/' char('later' + 0)];
disp(exist('tally'));
addpath(folder);
disp([exist('tally'), exist('tally', 'file'), exist('secret'), strcmp(which('tally'), [folder '/tally.m'])]);
disp(~isempty(strfind(path, folder)));
disp([tally(1), feval(['tal' 'ly'], 2), eval('tally(3, 4)')]);
[total, calls] = tally(0);
disp([total, calls, nargin('tally'), nargout('tally')]);
try, tally(); catch, disp('too few'); end
clear tally
disp(tally(5));
disp(eval(['kit.' 'twice(4)']));

% One function has one set of persistent variables, however it is reached.
disp([ticket(), feval(char('ticket' + 0)), eval(char('ticket' + 0))]);

start = pwd;
width = 3;
run(fullfile(here, 'job', 'settings.m'));
disp([area, strcmp(pwd, start)]);
disp(seen_from);
run('beside');
eval(char('beside' + 0));
disp(width);

% A file that the program writes again is read again.
script = [tempname '.m'];
for k = 1:3
    file = fopen(script, 'w');
    fprintf(file, 'written = %d;\n', k);
    fclose(file);
    run(script);
    disp(written);
end
delete(script);
try, run('no/such/script.m'); catch, disp('no script'); end
rmpath(folder);
rehash;
disp(exist('tally'));
