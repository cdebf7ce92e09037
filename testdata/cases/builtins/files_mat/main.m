% MAT files: what Octave wrote (with `octave-cli write_samples.m`), and what this program writes.
values = samples();
names = fieldnames(values);
for k = 1:numel(names)
    printf('%s %s\n', names{k}, describe(values.(names{k})));
end
wanted = describe(orderfields(values));
for name = {'octave_v6.mat', 'octave_v7', 'octave_text.txt'}
    printf('%s %d\n', name{1}, strcmp(describe(orderfields(load(name{1}))), wanted));
end
disp(describe(load('octave_v4.mat')));
disp(describe(orderfields(load('octave_types.txt', 'diagonal', 'order', 'range', 'unknown'))));

name = [tempname '.mat'];
for option = {'-v6', '-v7'}
    save(name, option{1}, '-struct', 'values');
    printf('%s %d\n', option{1}, strcmp(describe(orderfields(load(name))), wanted));
end
first = 1; second = {2}; other = 'x';
save(name, '-v7', 'first', 'sec*');
first = 10;
save(name, '-v7', '-append', 'other');
disp(describe(orderfields(load(name))));
disp(describe(load(name, 's*')));
clear second other
load(name, 'first', 'other');
printf('%d %s %d\n', first, other, exist('second', 'var'));
disp(describe(orderfields(saved_workspace(name, 4))));

table = [1 -2.5 NaN; 1e10 Inf pi];
for options = {{}, {'-double'}, {'-double', '-tabs'}}
    save(name, '-ascii', options{1}{:}, 'table');
    printf('%s\n', mat2str(load('-ascii', name), 8));
end
delete(name);
