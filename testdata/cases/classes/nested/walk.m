function found = walk(tree)
found = [];
visit(tree, 0);
    function visit(node, depth)
        if ~iscell(node)
            found(end + 1) = node * 10 + depth;
            return
        end
        for k = 1:numel(node)
            visit(node{k}, depth + 1);
        end
    end
end
