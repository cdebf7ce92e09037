% Misuse and failure are errors that name their cause. Octave gives -1 or nothing for most of these.
fid = fopen('out.txt', 'w');
attempts = {@() fgetl(-1), @() fclose(99), @() fgetl(fid), @() fopen('out.txt', 'q'), ...
    @() fwrite(fid, 1, 'bit3'), @() fwrite(fid, 1i), @() fseek(fid, 0, 'middle'), ...
    @() fileread('absent.txt'), @() readmatrix('.'), @() cd('absent'), @() mkdir('out.txt/below'), ...
    @() rmdir('absent'), @() copyfile('absent*', 'there'), @() textscan('1', '%D'), ...
    @() writematrix(1, 'absent/out.csv'), @() input('')};
for k = 1:numel(attempts)
    try
        attempts{k}();
    catch failure
        disp(failure.message);
    end
end
[moved, message, identifier] = movefile('absent', 'there');
fprintf('%d %s %s\n', moved, message, identifier);
fprintf('%d %s\n', fseek(fid, 1, 'eof'), ferror(fid));
