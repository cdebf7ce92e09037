function answer = issymmetric(A, varargin)
%ISSYMMETRIC True for a symmetric matrix, or with 'skew' a skew-symmetric one.
narginchk(1, 2);
answer = mirrors(A, @transpose, varargin{:});
end
