% Calls the functions that take data on each kind of argument, and prints a line for each form.
% A row of calls.txt has the letters of its samples, the number of outputs, a form, and the functions
% that take the place of # in it. A letter is left out where either program refuses the sample, or
% where Octave's result is not MATLAB's or depends on the BLAS. The names are in a file so that
% functions written in M are interpreted, which spares their build.
warning('off', 'all');
kinds = samples();
for row = strsplit(strtrim(fileread('calls.txt')), newline)
    fields = strtrim(strsplit(row{1}, '|'));
    [letters, count, form, names] = fields{:};
    for name = strsplit(names)
        call = strrep(form, '#', name{1});
        apply = str2func(['@(x) ', call]);
        fprintf('%s:', call);
        total = 1;  % Not 0, whose sign would show.
        for letter = letters
            outputs = cell(1, str2double(count));
            [outputs{:}] = apply(kinds.(letter));
            for k = 1:numel(outputs)
                [shape, part] = digest(outputs{k});
                fprintf(' %s', shape);
                total = total + k * part;
            end
        end
        fprintf(' = %.4f\n', total);
    end
end
