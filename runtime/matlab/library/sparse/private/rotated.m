function A = rotated(A, density, is_symmetric)
% Fills A to about DENSITY by random plane rotations, which keep its singular values, and if they are
% applied to both sides its eigenvalues.
wanted = min(density, 1) * numel(A);
on_left = true;
while nnz(A) > 0 && nnz(A) < 0.95 * wanted
    share = min(1, (wanted / nnz(A) - 1) / 4);
    if is_symmetric
        G = rotations(size(A, 1), share);
        A = G * A * G';
        A = (A + A') / 2;
    elseif on_left
        A = rotations(size(A, 1), share) * A;
    else
        A = A * rotations(size(A, 2), share);
    end
    on_left = ~on_left;
end
end

function G = rotations(n, share)
% Turns that SHARE of the N coordinates, in pairs.
count = min(floor(n / 2), ceil(share * n / 2));
order = randperm(n);
p = order(1:count);
q = order(count + 1:2 * count);
rest = order(2 * count + 1:n);
angle = 2 * pi * rand(1, count);
G = sparse([p q p q rest], [p q q p rest], ...
    [cos(angle), cos(angle), sin(angle), -sin(angle), ones(size(rest))], n, n);
end
