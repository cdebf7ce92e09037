function A = zeros(rows, cols, map)
%ZEROS A distributed matrix of zeros. The map chooses this method, though it comes last.
A = blocks(rows, cols, map.comm);
