function pp = mkpp(breaks, coefs, dim)
%MKPP Piecewise polynomial from its breaks and coefficients.
narginchk(2, 3);
if nargin < 3
    dim = 1;
end
pieces = numel(breaks) - 1;
order = numel(coefs) / (pieces * prod(dim));
if pieces < 1 || order < 1 || order ~= fix(order)
    error('MATLAB:mkpp:PPNumberMismatchCoeffs', 'mkpp: the breaks do not match the coefficients');
end
pp = struct('form', 'pp', 'breaks', breaks(:).', 'coefs', reshape(coefs, [], order), ...
            'pieces', pieces, 'order', order, 'dim', dim);
end
