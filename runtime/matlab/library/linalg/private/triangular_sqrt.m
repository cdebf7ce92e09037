function R = triangular_sqrt(T)
%TRIANGULAR_SQRT The principal square root of an upper triangular matrix.
R = diag(sqrt(diag(T)));
for j = 2:size(T, 1)
    rest = T(1:j - 1, j);
    for i = j - 1:-1:1
        if rest(i) ~= 0
            R(i, j) = rest(i) / (R(i, i) + R(j, j));
            rest(1:i - 1) = rest(1:i - 1) - R(1:i - 1, i) * R(i, j);
        end
    end
end
end
