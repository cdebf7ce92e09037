classdef digraph < isthmus.Network
%DIGRAPH A graph with directed edges.
  methods
    function g = digraph(varargin)
      g@isthmus.Network(true, varargin{:});
    end

    function counts = outdegree(g, varargin)
      counts = count_ends(g, 1, varargin{:});
    end

    function counts = indegree(g, varargin)
      counts = count_ends(g, 2, varargin{:});
    end

    function nodes = successors(g, node)
      nodes = far_ends(g, node, [1, 2]);
    end

    function nodes = predecessors(g, node)
      nodes = far_ends(g, node, [2, 1]);
    end

    function tf = isdag(g)
      tf = ~any(diag(adjacency(g))) && numel(unique(conncomp(g))) == numnodes(g);
    end

    function order = toposort(g)
      if ~isdag(g)
        error('MATLAB:graphfun:toposort:NotDAG', 'toposort: the graph has a cycle');
      end
      [~, order] = sort(conncomp(g));
    end
  end
end
