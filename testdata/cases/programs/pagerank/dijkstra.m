function [dist, pred] = dijkstra(W, source)
n = length(W);
dist = Inf(1, n); dist(source) = 0;
pred = zeros(1, n, 'uint16');
open = 1:n;
while ~isempty(open)
    [d, k] = min(dist(open));
    if isinf(d), break; end
    u = open(k); open(k) = [];
    [~, next, w] = find(W(u, :));
    better = d + w < dist(next);
    dist(next(better)) = d + w(better);
    pred(next(better)) = u;
end
