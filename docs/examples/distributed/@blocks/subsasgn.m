function A = subsasgn(A, steps, value)
%SUBSASGN A(rows, cols) = value. Each rank keeps what falls in its block.
[rows, cols] = steps.subs{:};
every = 1:A.size(2);
[is_mine, place] = ismember(every(cols), owned(A));
if ~isscalar(value)
    value = value(:, is_mine);
end
A.local(rows, place(is_mine)) = value;
