% Octave has no graph classes. The answers are worked out by hand from MATLAB's documentation.
show = @(value) disp(mat2str(full(value), 4));
G = graph([1 1 2 3 4 6], [2 3 3 4 2 5], [1 4 2 1 7 3]);
show([numnodes(G), numedges(G), size(G.Edges, 1), degree(G)'])
show([G.Edges.EndNodes, G.Edges.Weight])
[route, total, edges] = shortestpath(G, 1, 4);
show([route, total, edges, shortestpath(G, 1, 5)])
show([distances(G, 4); distances(G, 4, 'all', 'Method', 'unweighted')])
show([conncomp(G), neighbors(G, 2)', findedge(G, [4 1], [2 6])'])
show([bfsearch(G, 4), dfsearch(G, 4)]')
tree = minspantree(G);
show([sum(tree.Edges.Weight), numedges(minspantree(G, 'Type', 'forest'))])
show(laplacian(rmnode(G, [1 5 6])))
show([centrality(G, 'betweenness'), centrality(G, 'closeness'), centrality(G, 'degree')]')
G.Edges.Weight(2) = 0.5;
show(adjacency(subgraph(G, [3 1]), 'weighted'))

D = digraph({'a', 'b', 'c', 'c'}, {'b', 'c', 'a', 'd'});
disp(strjoin([shortestpath(D, 'b', 'a'), successors(D, 'c')', predecessors(D, 'a'), D.Nodes.Name(4)]))
show([conncomp(D), conncomp(D, 'Type', 'weak'), indegree(D)', outdegree(D, 'c'), isdag(D)])
D = addedge(rmedge(D, 'c', 'a'), 'e', 'a');
show([toposort(D), findnode(D, {'e', 'z'})'])
show(centrality(digraph([0 1; 0 0]), 'pagerank', 'FollowProbability', 0.5, 'Tolerance', 1e-9))
show(distances(digraph([1 1 3 2], [2 3 2 4], [1 2 -2 1]), 1))
% A method is found though a variable takes its name, or a file might have brought one.
laplacian = laplacian(G);
if isempty(laplacian), load('absent.mat'); end
around = @(nodes) neighbors(G, nodes(end));
show([laplacian(1), around(1:5)])
figure('Visible', 'off');
show(get(plot(D, 'XData', 1:5, 'YData', 5:-1:1), 'YData'))
for wrong = {@() graph([0 1; 0 0]), @() neighbors(G, 9), @() distances(graph(1, 2, -1)), @() G.Edges(1, :)}
    try
        wrong{1}();
    catch problem
        disp(problem.message)
    end
end
