function scores = centrality(g, kind, varargin)
%CENTRALITY How important each node is. Weights count only when given as 'Importance' or 'Cost'.
narginchk(2, Inf);
unit = ones(numedges(g), 1);
given = options_of(g, struct('Importance', unit, 'Cost', unit, 'FollowProbability', 0.85, ...
                             'Tolerance', 1e-4, 'MaxIterations', 100), varargin);
links = adjacency(g, given.Importance);
g.edge_data.Weight = given.Cost(:);
kind = validatestring(kind, {'degree', 'outdegree', 'indegree', 'closeness', 'outcloseness', ...
                             'incloseness', 'betweenness', 'pagerank'}, 'centrality');
switch kind
  case {'degree', 'outdegree'}
    scores = full(sum(links, 2) + ~g.is_directed * diag(links));
  case 'indegree'
    scores = full(sum(links, 1))';
  case 'pagerank'
    scores = pagerank(links, given);
  case 'betweenness'
    [from, to, edges] = arcs(g);
    scores = zeros(g.count, 1);
    for source = 1:g.count
      scores = scores + dependence(source, distances(g, source)', from, to, weights_of(g), edges);
    end
    scores = scores / (2 - g.is_directed);
  otherwise
    lengths = distances(g);
    if strcmp(kind, 'incloseness')
      lengths = lengths';
    end
    reached = sum(lengths < Inf, 2) - 1;
    lengths(lengths == Inf) = 0;
    scores = (reached / max(g.count - 1, 1)) .^ 2 ./ max(sum(lengths, 2), realmin);
end
end

function scores = pagerank(links, given)
n = length(links);
leaving = full(sum(links, 2));
scores = ones(n, 1) / n;
for pass = 1:given.MaxIterations
  previous = scores;
  scores = given.FollowProbability * (links' * (scores ./ (leaving + (leaving == 0))));
  scores = scores + (1 - sum(scores)) / n;
  if norm(scores - previous, Inf) <= given.Tolerance
    return
  end
end
warning('MATLAB:graphfun:centrality:PageRankNoConv', 'centrality: PageRank did not converge');
end

function shares = dependence(source, lengths, from, to, costs, edges)
% Brandes's two sweeps, as triangular systems over the edges that lie on shortest paths.
n = numel(lengths);
is_tight = lengths(from) < lengths(to) & lengths(from) + costs(edges) == lengths(to);
onward = speye(n) - sparse(from(is_tight), to(is_tight), 1, n, n);
[~, order] = sort(lengths);
onward = onward(order, order);
paths = onward' \ double(order == source);
shares(order, 1) = (paths .* (onward \ (1 ./ max(paths, 1))) - 1) .* (paths > 0);
shares(source) = 0;
end
