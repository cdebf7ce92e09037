function other_classes(n)
picture = uint8(mod((1:n)' * (1:n) * 37, 256));
field = single(magic(n)) / 7;
seen = false(1, n);
for i = 2:4
    picture(i, :) = picture(i, :) * 1.5 - picture(i - 1, :);
    field(2:end, :) = 0.1 * field(1:end - 1, :) - field(2:end, :) / 3;
    seen(i:i:n) = true;
    block = double(picture(i - 1:i + 1, 1:3));
    fprintf('%d ', picture(i, :), sum(sum(block)), nnz(seen), sort(block(2, :)), cumsum(block(:, 1)));
    fprintf('%.9g %s\n', field(n, i), class(field));
end
end
