% Where Octave differs or has no such form. The values follow from MATLAB's documentation.
S = sparse([1 0; 0 2]);
show = @(X) fprintf('%d %s %s\n', issparse(X), class(X), mat2str(full(X)));
show(S .* [NaN 1; Inf 1]);
show(S * NaN);
show(S * [NaN; 1]);
show(S ./ sum(S));
show(S - sparse([1 2]));
show(S .* [2; 3]);
show(sum(S, 'all'));
show(mean(sparse([NaN 0 3]), 'omitnan'));
show(trace(S));
weights = containers.Map('KeyType', 'double', 'ValueType', 'double');
weights(S(1)) = S(end);
show(weights(1));
show(char("w" + S(end)));
show(dot([1 2], [3 4], S(end)));
show(ones(1, 2, 'like', S));
show(eye(2, 'like', S > 0));
show(cast([0 3], 'like', S));
show(spdiags([1 -2 1], -1:1, 3, 3));
show(S ^ -1);
show(speye(2) / S);
F = zeros(2);
F(:, 1) = S(:, 1);
show(F);
fresh(2, :) = S(2, :);
show(fresh);
show(S(1):S(end));
for k = S(end):3
    show(k);
end
validateattributes(S, {'numeric'}, {'square', 'real', 'nonnegative', 'finite', '<', 3});

rng(3);
R = sprand(50, 40, 0.1);
N = sprandn(R);
Y = sprandsym(30, 0.2);
P = sprandsym(20, 0.3, 0.1, 1);
C = sprand(20, 15, 0.4, 0.01);
fprintf('%d', nnz(R) == 200, all(nonzeros(R) < 1), isequal(N ~= 0, R ~= 0), any(nonzeros(N) < 0), ...
    issymmetric(Y), isequal(sprandsym(Y) ~= 0, Y ~= 0), nnz(sprand(4, 4, 1)) == 16, issymmetric(P), ...
    abs(min(eig(full(P))) - 0.1) < 1e-9, abs(cond(full(C)) - 100) < 1e-6, abs(nnz(C) - 120) < 30);
fprintf('\n');

refused = {@() sparse(0, 1, 1), @() sparse(3, 1, 1, 2, 2), @() sparse(1:2, 1:3, 1), @() sparse({1}), ...
    @() sparse(ones(2, 2, 2)), @() cat(3, S, S), @() S(3, 1), @() S * ones(3), @() S + {1}, ...
    @() S * int8(S), @() spdiags(ones(2, 2), 0:2, 3, 3), @() mustBePositive(S), ...
    @() validateattributes(S, {}, {'nonsparse'})};
for f = refused
    try
        f{1}();
        fprintf('accepted: %s\n', func2str(f{1}));
    catch failure
        fprintf('%d', ~strcmp(failure.identifier, 'Isthmus:internal'));
    end
end
fprintf('\n');
