function rgb = ind2rgb(indices, map)
%IND2RGB An indexed image in true colour.
narginchk(2, 2);
rows = max(1, min(double(indices) + ~isfloat(indices), size(map, 1)));
rgb = reshape(map(rows, :), [size(indices), 3]);
end
