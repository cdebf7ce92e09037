function R = sprandn(varargin)
%SPRANDN A sparse matrix of normally distributed numbers, by size and density or by pattern.
narginchk(1, 4);
R = random_sparse('sprandn', @randn, varargin{:});
end
