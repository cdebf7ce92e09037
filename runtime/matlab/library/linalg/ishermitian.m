function answer = ishermitian(A, varargin)
%ISHERMITIAN True for a Hermitian matrix, or with 'skew' a skew-Hermitian one.
narginchk(1, 2);
answer = mirrors(A, @ctranspose, varargin{:});
end
