function extent = size(A, dim)
extent = A.size;
if nargin > 1
    extent = extent(dim);
end
