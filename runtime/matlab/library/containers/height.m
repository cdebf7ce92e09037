function count = height(x)
%HEIGHT Number of rows.
narginchk(1, 1);
count = size(x, 1);
end
