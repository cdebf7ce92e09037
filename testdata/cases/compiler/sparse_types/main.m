% Loops and calls that are typed for full arrays, and then meet sparse ones.
values = {magic(4), sparse(magic(4)), sparse(magic(4) > 8), sparse(3), 3};
for k = 1:numel(values)
    A = values{k};
    total = 0;
    for i = 1:size(A, 1)
        for j = 1:size(A, 2)
            if A(i, j) > 2 && A(i, j) < 12
                total = total + A(i, j) * 2;
            end
        end
    end
    mask = A > 2;
    some = any(A);
    places = find(A);
    hits = 0;
    for i = 1:numel(mask)
        hits = hits + mask(i) + some(1) + places(1);
    end
    fprintf('%d %g %d %g\n', issparse(total), full(total), issparse(mask), full(hits));
    count = 0;
    for i = 1:full(A(end)) + 0
        count = count + 1;
    end
    while mask(end) || count < 2
        mask(end) = false;
        count = count + 10;
    end
    switch A(1)
        case 3, disp('three');
        case {1, 16}, disp('corner');
    end
    for column = A'
        count = count + column(end);
    end
    fprintf('%g %d\n', full(count), issparse(A * 2));
end
