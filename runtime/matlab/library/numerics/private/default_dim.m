function dim = default_dim(x)
%DEFAULT_DIM The first dimension that is not 1.
dim = find(size(x) ~= 1, 1);
if isempty(dim)
    dim = 1;
end
end
