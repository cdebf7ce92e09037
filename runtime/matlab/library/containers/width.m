function count = width(x)
%WIDTH Number of columns.
narginchk(1, 1);
count = size(x, 2);
end
