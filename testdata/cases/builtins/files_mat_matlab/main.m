% What Octave cannot check: version 7.3, text beyond ASCII, and values that need a tagged struct.
% Whatever is saved must come back equal; the rest follows MATLAB's documentation.
values = samples();
values.accents = {['h' char(233) char(8364)], char([955 97; 98 55357]), char(zeros(0, 3)), repmat('ab', [1 1 2])};
values.thin_mask = sparse([true false; false true]);
values.thin_nothing = {sparse(2, 3), sparse(0, 0)};
values.whole_waves = complex(int16([1 2]), int16([3 -4]));
values.no_imaginary = complex(1, 0);
values.widest = [intmax('uint64') 1];
values.no_masks = {true(0, 1), char(zeros(1, 0)), repmat(struct(), 2, 1), single([])};
names = fieldnames(values);
for options = {{'-v6'}, {'-v7'}, {'-v7.3'}, {'-v7.3', '-nocompression'}}
    save('all', '-struct', 'values', options{1}{:});
    loaded = load('all');
    same = cellfun(@(name) strcmp(describe(loaded.(name)), describe(values.(name))), names);
    fprintf('%s differs in [%s]\n', options{1}{end}, strjoin(names(~same)', ' '));
end
extra = 5;
save all extra -append
head = fileread('all.mat');
fprintf('%s, %d more\n', head(1:10), numel(fieldnames(load('all'))) - numel(names));
disp(describe(load('all', '-regexp', '^of_int(?!8|16|64)\d+$')));

offset = 1:1000;
kept.texts = ["a" "bc"; "" missing];
kept.handles = {@sin, @(k) offset(k) + 1};
kept.map = containers.Map({'x', 'y'}, {1, 'two'});
kept.failure = MException('a:b', 'text');
for option = {'-v7', '-v7.3'}
    save('kept.mat', 'kept', option{1});
    loaded = load('kept.mat');
    back = loaded.kept;
    fprintf('%s %s %d %g %g %s %s\n', class(back.texts), back.texts(1, 2), ismissing(back.texts(2, 2)), ...
        back.handles{1}(0), back.handles{2}(999), back.map('y'), back.failure.identifier);
end

save_global();
clear global shared
load global.mat
fprintf('%d %d\n', shared, read_global());

fid = fopen('2 cols.dat', 'w'); fprintf(fid, '%% title\n1, 2 %% note\n\n3;4\n'); fclose(fid);
load('2 cols.dat');
disp(mat2str(X2_cols));
save out.txt extra X2_cols -ascii
save out.txt extra -ascii -double -append
type out.txt

future = struct('isthmus_encoded', 2);
save future future
cleanup = onCleanup(@() 0);
for attempt = {'absent', 'future', 'out.txt', 'matlab_object.mat'}
    try
        loaded = load(attempt{1});
    catch failure
        disp(failure.message);
    end
end
disp(describe(load('matlab_object.mat', 'after')));
for attempt = {{'absent'}, {'-v4'}, {'-struct', 'extra'}, {'kept', '-ascii'}, {'cleanup'}}
    try
        save('global.mat', attempt{1}{:});
        disp('saved');
    catch
        disp(describe(load('global.mat')));
    end
end

function save_global()
global shared
shared = 7;
save global shared
end

function value = read_global()
global shared
value = shared;
end
