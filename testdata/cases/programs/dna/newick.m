function s = newick(node)
if isstruct(node)
    parts = cellfun(mfilename, node.children, 'UniformOutput', false);
    s = sprintf('(%s,%s):%.3f', parts{:}, node.height);
else
    s = node;
end
