% Paths, folders and the shell.
for parts = {{'a', 'b', 'c.m'}, {'a/', '/b'}, {'', 'b'}, {'/', 'x'}, {'a//b'}, {'a', 'b/'}}
    disp(fullfile(parts{1}{:}));
end
disp(strjoin(fullfile('d', {'x', 'y'}, 'z'), ' '));
for path = {'/a/b.c.txt', 'name', '/root', 'a/b/', '.hidden', '', 'a.b/c'}
    [folder, name, extension] = fileparts(path{1});
    printf('[%s|%s|%s]\n', folder, name, extension);
end
disp([filesep pathsep]);
root = tempname;
printf('%d %d\n', strncmp(root, tempdir, numel(tempdir)), strcmp(root, tempname));
mkdir(root);
before = pwd;
cd(root);
disp(mkdir('sub/deep'));
for name = {'b.txt', 'a.txt', 'c d.dat', 'sub/e.txt'}
    fid = fopen(name{1}, 'w'); fprintf(fid, '%s', name{1}); fclose(fid);
end
for pattern = {'.', '*.txt', 'sub', 'c d.dat', 's*/*.txt'}
    entries = dir(pattern{1});
    printf('%s: %s, %d bytes\n', mat2str(size(entries)), strjoin({entries.name}, ' '), sum([entries(~[entries.isdir]).bytes]));
end
printf('%d', isfile('a.txt'), isfile('sub'), isfolder('sub'), isdir('a.txt'), isfile({'a.txt', 'no'}));
printf('\n');
copyfile('a.txt', 'copy.txt');
copyfile('sub', 'twin');
movefile('b.txt', 'twin');
movefile('copy.txt', 'moved.txt');
printf('%s %s %s %d\n', fileread('moved.txt'), fileread('twin/e.txt'), fileread('twin/b.txt'), isfile('b.txt'));
delete('*.txt');
printf('%d %d %d\n', rmdir('sub'), rmdir('sub/deep'), rmdir('twin', 's'));
[status, text] = system('ls; exit 3');
printf('%d [%s]\n', status, text);
printf('before\n');
fflush(stdout);
system('echo between');
[status, text] = unix('printf abc');
printf('after %d %s\n', status, text);
cd(before);
printf('%d %d\n', rmdir(root, 's'), isfolder(root));
