% textscan, on text and on files.
scans = {
    {'1 2.5 a\n3 4e1 bc\n', '%d %f %s'}
    {'1,,3\n4,5,\n', '%f%f%f', 'Delimiter', ','}
    {'1,,3\n4,5,6\n', '%f%f%f', 'Delimiter', ',', 'EmptyValue', -1, 'CollectOutput', true}
    {'title\nx;y\r\n1;a b\r\n2;c\r\n', '%f %s', 'Delimiter', ';', 'HeaderLines', 2}
    {'"a, b",1\n"say ""hi""",2\nplain,3\n', '%q %f', 'Delimiter', ','}
    {'Level1 12\nLevel2 13\n', 'Level%d8 %u16'}
    {'12345678\n', '%2d%3f%3s'}
    {'1 x 2\n3 y 4\n', '%f %*s %f32'}
    {'# c\n1 2\n# d\n3 4\n', '%f %f', 'CommentStyle', '#'}
    {'1 /* no */ 2\n3 4\n', '%f %f', 'CommentStyle', {'/*', '*/'}}
    {'1,NA\nna,4\n', '%f %f', 'Delimiter', ',', 'TreatAsEmpty', {'NA', 'na'}}
    {'1,,,2\n3,,4\n', '%f %f', 'Delimiter', ',', 'MultipleDelimsAsOne', 1}
    {'1 2 3 4 5 6', '%f %f', 2}
    {'1 2 3', '%f %f'}
    {'1 2\n3\n4 5\n', '%f %f'}
    {'one line\ntwo\n', '%s', 'Delimiter', '\n'}
    {'one line\n\ntwo\n', '%s', 'Delimiter', '\n'}
    {'NaN -Inf 1+2i\n', '%f %f %f'}
    {'1 2 3\n4 5 6\n', ''}
    {'a=1\nb=2\n', '%s %f', 'Delimiter', '='}
    {'1::2\n3::4\n', '%f %f', 'Delimiter', {'::'}}
    {'1\t2\ta b\n', '%f %f %s', 'Delimiter', '\t'}
    {'1 2\n3 4\nend\n', '%f %f'}
    {'1 2 junk here\n3 4 more\n', '%f %f %*[^\n]'}
    };
for k = 1:numel(scans)
    disp(describe(textscan(sprintf(scans{k}{1}), scans{k}{2:end})));
end

name = tempname;
fid = fopen(name, 'w+');
fprintf(fid, 'n name\n');
fprintf(fid, '%d item%d\n', [1:500; 1:500]);
frewind(fid);
disp(describe(textscan(fid, '%s', 2)));
disp(describe(textscan(fid, '%f %s', 2)));
rest = textscan(fid, '%f %s');
printf('%d %d %s %d\n', numel(rest{1}), sum(rest{1}), rest{2}{end}, feof(fid));
fclose(fid);
[numbers, words] = textread(name, '%d %s', 'headerlines', 499);
disp(describe({double(numbers), words}));
[words, numbers] = strread('a 1 b 2', '%s %f');
disp(describe({words, numbers}));
delete(name);
