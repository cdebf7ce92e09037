function [lower, upper] = bandwidth(A, side)
%BANDWIDTH How far the non-zero entries lie below and above the diagonal.
narginchk(1, 2);
if ~ismatrix(A)
    error('MATLAB:bandwidth:inputMustBe2D', 'bandwidth: The input must be 2-D.');
end
[i, j] = find(A);
lower = max([0; i(:) - j(:)]);
upper = max([0; j(:) - i(:)]);
if nargin == 2 && strcmp(validatestring(side, {'lower', 'upper'}), 'upper')
    lower = upper;
end
end
