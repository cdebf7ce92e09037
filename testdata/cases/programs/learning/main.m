% Cluster three groups of points, then teach a small network to tell them apart.
m = 30; K = 3;
scatter01 = @(r, c, p) reshape(mod((1:r*c).^2*sqrt(p), 1), r, c) - 0.5;
labels = repelem(1:K, m)';
X = 1.3*[cosd(120*labels), sind(120*labels)] + scatter01(K*m, 2, 2) + scatter01(K*m, 2, 3);
X = (X - mean(X))./std(X);
N = size(X, 1);

% k-means
C = X([1 2 end], :); previous = [];
for it = 1:50
    D = sum((permute(X, [1 3 2]) - permute(C, [3 1 2])).^2, 3);
    [d, idx] = min(D, [], 2);
    if isequal(idx, previous), break, end
    previous = idx;
    E = sparse(1:N, idx, 1, N, K);
    C = full(diag(1./sum(E))*(E'*X));
end
P = perms(1:K);
fprintf('k-means: %d iterations, inertia %.3f, accuracy %.1f%%\n', it, sum(d), 100*max(mean(P(:, idx) == labels', 2)));
dist = sqrt(max(0, sum(X.^2, 2) + sum(X.^2, 2)' - 2*(X*X')));
dist(logical(eye(N))) = 0;
own = sub2ind([N K], (1:N)', idx);
average = dist*E./(full(sum(E)) - full(E)); a = average(own); average(own) = Inf; b = min(average, [], 2);
fprintf('silhouette %.4f\n', mean((b - a)./max(a, b)));

% Average linkage
clusters = num2cell(1:N); L = dist + diag(inf(N, 1));
while numel(clusters) > K
    [i, j] = find(triu(L == min(L(:))), 1);
    w = cellfun(@numel, clusters([i j]));
    L(i, :) = w*L([i j], :)/sum(w); L(:, i) = L(i, :)';
    L(j, :) = []; L(:, j) = [];
    clusters{i} = [clusters{[i j]}]; clusters(j) = [];
end
fprintf('linkage sizes %s\n', mat2str(sort(cellfun('prodofsize', clusters))));

% A Gaussian mixture and the graph's spectrum
R = full(E); S = zeros(2, 2, K); logp = zeros(N, K);
for it = 1:15
    for k = K:-1:1
        Xc = X - R(:,k)'*X/sum(R(:,k));
        S(:,:,k) = Xc'*(Xc.*R(:,k))/sum(R(:,k));
        U = chol(S(:,:,k));
        logp(:,k) = log(mean(R(:,k))) - vecnorm(Xc/U, 2, 2).^2/2 - sum(log(diag(U))) - log(2*pi);
    end
    total = log(sum(exp(logp), 2)); R = exp(logp - total);
end
fprintf('mixture log-likelihood %.3f\n', sum(total));
A = exp(-dist.^2/0.5); lambda = sort(eig(diag(sum(A)) - (A + A')/2));
fprintf('Laplacian: %s\n', num2str(lambda(2:4)', '%8.4f'));
[~, near] = sort(dist, 2);
fprintf('5 nearest neighbours: %d wrong\n', nnz(mode(labels(near(:, 2:6)), 2) ~= labels));

% The network, trained by Adam
sizes = [2 8 K];
net = struct('W', cell(1, 2), 'b', [], 'f', {@tanh, @(z) exp(z - max(z))./sum(exp(z - max(z)))});
for l = 1:numel(net)
    net(l).W = scatter01(sizes(l+1), sizes(l), 3 + 2*l); net(l).b = zeros(sizes(l+1), 1);
end
I = eye(K); T = I(:, labels);
[first, second] = deal(repmat(struct('W', 0, 'b', 0), size(net)));
for epoch = 1:120
    [loss, grad, out] = backprop(net, X', T);
    for l = 1:2
        for f = 'Wb'
            first(l).(f) = 0.9*first(l).(f) + 0.1*grad(l).(f);
            second(l).(f) = 0.999*second(l).(f) + 0.001*grad(l).(f).^2;
            net(l).(f) = net(l).(f) - 0.03*first(l).(f)/(1 - 0.9^epoch)./(sqrt(second(l).(f)/(1 - 0.999^epoch)) + 1e-8);
        end
    end
    if ~rem(epoch, 40), fprintf('epoch %3d loss %.4f\n', epoch, loss); end
end
[loss, grad] = backprop(net, X', T);
nudged = setfield(net, {1}, 'W', {2, 1}, net(1).W(2, 1) + 1e-6);
fprintf('gradient check: %s\n', mat2str(abs((backprop(nudged, X', T) - loss)/1e-6 - getfield(grad, {1}, 'W', {2, 1})) < 1e-5));
[~, guess] = max(out);
confusion = full(sparse(labels, guess, 1))
