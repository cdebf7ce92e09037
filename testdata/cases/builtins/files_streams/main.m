% Open files: lines, scanning, binary values and positions.
name = tempname;
[fid, message] = fopen(name);
printf('%d %s\n', fid, message);
fid = fopen(name, 'w');
fprintf(fid, 'one\n\n%d %.2f\n', [1 2; 0.5 -3]);
fputs(fid, 'tail'); fdisp(fid, 12); fprintf(fid, 'last'); fflush(fid);
[shown, mode] = fopen(fid);
printf('%d %s %d %d\n', strcmp(shown, name), mode, isequal(fopen('all'), fid), fclose(fid));
fid = fopen(name, 'r');
while ~feof(fid)
    printf('[%s]', fgetl(fid));
end
printf(' %d %d\n', fgetl(fid), fgets(fid));
frewind(fid);
printf('[%s]', fgets(fid, 2), fgets(fid), fgets(fid));
printf(' %d\n', ftell(fid));
[values, count] = fscanf(fid, '%f');
printf('%s %d [%s]\n', mat2str(values), count, fscanf(fid, '%s', 1 + 2));
fclose(fid);
printf('%d %d %d\n', numel(fileread(name)), isempty(fopen('all')), stdin);

% Many short scans, and one long one, across the edges of what is read ahead.
fid = fopen(name, 'w+');
fprintf(fid, '%.10g ', (1:3000) / 7);
fprintf(fid, 'stop\n');
frewind(fid);
total = 0;
for k = 1:1000
    total = total + fscanf(fid, '%f', 1);
end
block = fscanf(fid, '%f', [3 Inf]);
printf('%.6f %s %.6f [%s]\n', total, mat2str(size(block)), sum(block(:)), fgetl(fid));
fclose(fid);

precisions = {'uint8', 'int8', 'uchar', 'schar', 'int16', 'uint16', 'int32', 'uint32', 'int64', ...
    'uint64', 'single', 'double', 'float32', 'float64', 'short', 'int', 'integer*4', 'real*8'};
for order = {'ieee-le', 'ieee-be'}
    for k = 1:numel(precisions)
        fid = fopen(name, 'w+', order{1});
        count = fwrite(fid, cat(3, [1 100], [-2 70000]), precisions{k});
        frewind(fid);
        bytes = fread(fid)';
        frewind(fid);
        same = fread(fid, [3 Inf], ['*' precisions{k}]);
        printf('%s %d %d %s %s\n', precisions{k}, count, sum(bytes .* (1:numel(bytes))), class(same), mat2str(double(same)));
        fclose(fid);
    end
end

fid = fopen(name, 'w+');
fwrite(fid, 1:12); fwrite(fid, []); fwrite(fid, [true false]); fwrite(fid, 'ab');
reads = {{}, {0}, {3}, {99}, {[2 3]}, {[5 Inf]}, {[20 2]}, {3, 'uint8', 2}, {5, '2*uint8', 1}, ...
    {2, 'uint16', 0, 'ieee-be'}, {2, 'uint8=>single'}, {Inf, 'int32=>int32'}};
for k = 1:numel(reads)
    frewind(fid);
    [values, count] = fread(fid, reads{k}{:});
    printf('%s %s %d %d\n', class(values), mat2str(double(values)), count, feof(fid));
end
for move = {{2, 'bof'}, {3, 'cof'}, {-1, 'eof'}, {1, 'eof'}, {-1, 'bof'}}
    status = fseek(fid, move{1}{:});
    printf('%d@%d ', status, ftell(fid));
end
frewind(fid);
fwrite(fid, [NaN 2.5], 'double');
frewind(fid);
printf('%g ', fread(fid, 2, 'double'));
printf('[%s]\n', ferror(fid));
fclose(fid);
fid = fopen(name, 'w'); fwrite(fid, [7 8], 'uint8', 2); fclose(fid);
fid = fopen(name, 'a'); fwrite(fid, 9); fclose('all');
disp(mat2str(double(fileread(name))));
delete(name);
