% Ranking and routes on a synthetic web.
n = 300;
from = repelem(1:n, 3);
to = mod(floor([(1:n).^2/7; 3*(1:n) + 1; sqrt(1:n)]), n) + 1;
G = spones(sparse(to(:), from, 1, n, n));
G = G - diag(diag(G));
G(:, 25:25:n) = 0;                                   % dangling pages
urls = strcat('page', strtrim(cellstr(num2str((1:n)'))), '.html');
c = full(sum(G, 1)); r = full(sum(G, 2));
fprintf('%d links, density %.2f%%, %d dangling, commonest in-degree %d\n', nnz(G), 100*nnz(G)/numel(G), sum(~c), mode(r));

p = 0.85;
k = find(c ~= 0);
D = sparse(k, k, 1./c(k), n, n);
x = (speye(n) - p*G*D)\ones(n, 1); x = x/sum(x);
z = ((1 - p)*(c ~= 0) + (c == 0))/n;
y = ones(n, 1)/n; previous = 0; steps = 0;
while norm(y - previous, 1) > 1e-10
    previous = y; y = p*G*(D*y) + z*y; steps = steps + 1;
end
opts.issym = false; opts.isreal = true;
[v, lambda] = eigs(@(v) p*G*(D*v) + z*v, n, 1, 'lm', opts);
fprintf('power method: %d steps, agrees %d; Arnoldi: %.6f, agrees %d\n', steps, norm(x - y) < 1e-8, abs(lambda), norm(v/sum(v) - x) < 1e-8);
ranking = sortrows([round(x*1e6), (1:n)'], [-1 2]);
for q = ranking(1:5, 2)'
    fprintf('  %-14s %.5f  in %2d  out %d\n', urls{q}, x(q), r(q), c(q));
end
fprintf('largest singular values %s\n', mat2str(svds(G, 2)', 5));

% Breadth first, by products
level = inf(n, 1); front = sparse(7, 1, true, n, 1); depth = 0;
while any(front)
    level(front) = depth; depth = depth + 1;
    front = G*front & isinf(level);
end
fprintf('reached %d; by level:%s\n', nnz(isfinite(level)), sprintf(' %d', accumarray(level(isfinite(level)) + 1, 1)));

% Weighted routes
[i, j] = find(G);
W = sparse(j, i, 1 + mod(i.*j, 11) + 1./(i + j), n, n);
[dist, pred] = dijkstra(W, 7);
[far, route] = max(dist.*isfinite(dist));
while route(1) ~= 7, route = [pred(route(1)), route]; end
fprintf('farthest %.4f: %s\n', far, strjoin(arrayfun(@int2str, route, 'Uni', 0), ' -> '));
F = full(W); F(~F) = Inf; F(1:n+1:end) = 0;
for m = 1:n, F = min(F, F(:, m) + F(m, :)); end
fprintf('Floyd agrees %d, diameter %.3f\n', max(abs(F(7, :) - dist)) < 1e-12, max(F(F < Inf)));

% Structure
[~, ~, blocks] = dmperm(G + speye(n));
fprintf('%d strong components, the largest of %d\n', numel(blocks) - 1, max(diff(blocks)));
U = double(G | G');
degree = sum(U, 2);
fprintf('%d triangles, clustering %.4f\n', full(trace(U^3))/6, full(mean(sum((U*U).*U, 2)./max(degree.*(degree - 1), 1))));
mu = sort(eigs(diag(degree) - U, 12, -0.01));
fprintf('%d pieces, first positive eigenvalue %.5f\n', nnz(mu < 1e-9), mu(find(mu > 1e-9, 1)));
index = containers.Map(urls, 1:n);
wanted = {'page2.html', 'nowhere.html', 'page17.html'};
known = wanted(isKey(index, wanted));
fprintf('%s share %d neighbours\n', strjoin(known, ' and '), full(sum(all(U(:, cell2mat(values(index, known))), 2))));
