% Run by Octave, to write the files that main.m reads.
values = samples();
save('-v6', 'octave_v6.mat', '-struct', 'values');
save('-v7', 'octave_v7.mat', '-struct', 'values');
save_header_format_string('# Created by Octave');
save('-text', 'octave_text.txt', '-struct', 'values');
save('-v4', 'octave_v4.mat', '-struct', 'values', 'matrix', 'waves', 'words');
diagonal = 2 * eye(2, 3);
[~, ~, order] = lu([1 2 3; 7 8 10; 4 9 6]);
range = 1:2:8;
handle = @(x) x + range;
unknown = NA;
save('-text', 'octave_types.txt', 'diagonal', 'order', 'handle', 'range', 'unknown');
