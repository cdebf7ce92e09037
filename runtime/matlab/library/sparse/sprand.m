function R = sprand(varargin)
%SPRAND A sparse matrix of uniformly distributed numbers, by size and density or by pattern.
narginchk(1, 4);
R = random_sparse('sprand', @rand, varargin{:});
end
