% A variable that load or eval makes hides the function of its name, in loops and in anonymous
% functions too, until it is cleared.
file = [tempname '.mat'];
stored = struct('gamma', 1.4, 'beta', [10 20 30], 'pi', 3, 'line', {{'a', 'b'}});
save('-v7', file, '-struct', 'stored');
load(file);
delete(file);
total = 0;
for k = 1:3
    total = total + gamma * beta(k) + abs(-k) * pi;
end
scaled = @(x) gamma * x + beta(end) + sqrt(x);
fprintf('%g %g %s\n', total, scaled(4), line{2});
for k = 1:4
    fprintf('%g ', abs(2));
    if k == 2, eval(char('abs = [7 8];' + 0)); end
    if k == 3, eval(char('clear abs' + 0)); end
end
clear pi gamma
fprintf('\n%.4f %g\n', pi, gamma(4));
