function check(rows)
% Each row has a result and the value that it must be: the same class, size and contents.
wrong = 0;
for k = 1:size(rows, 1)
    [got, wanted] = rows{k, :};
    if ~strcmp(class(got), class(wanted)) || ~isequal(size(got), size(wanted)) || ~isequaln(got, wanted)
        wrong = wrong + 1;
        fprintf('row %d is a %s %s:\n', k, mat2str(size(got)), class(got));
        disp(got);
    end
end
fprintf('%d wrong\n', wrong);
end
