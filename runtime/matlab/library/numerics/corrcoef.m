function [r, p, low, high] = corrcoef(x, varargin)
%CORRCOEF Correlations of columns, with their p-values and confidence bounds.
narginchk(1, 6);
if nargin > 1 && ~is_text(varargin{1})
    if numel(x) ~= numel(varargin{1})
        error('MATLAB:corrcoef:XYmismatch', 'corrcoef: the two variables differ in length');
    end
    x = [x(:), varargin{1}(:)];
    varargin(1) = [];
elseif isrow(x) || isequal(size(x), [0, 0])
    x = x(:);
end
if ~ismatrix(x) || isinteger(x)
    error('MATLAB:corrcoef:InputDim', 'corrcoef: the data must be a matrix of single or double');
end
options = named_options('corrcoef', struct('Rows', 'all', 'Alpha', 0.05), varargin);
[r, n] = correlation(as_float(x), ...
                     match_word('corrcoef', options.Rows, {'all', 'complete', 'pairwise'}));
if nargout > 1
    p = betainc(1 - r .^ 2, max(n - 2, 0) / 2, 0.5);
    p(1:size(r, 1) + 1:end) = diag(r);
    margin = sqrt(2) * erfcinv(options.Alpha) ./ sqrt(max(n - 3, 0));
    low = tanh(atanh(r) - margin);
    high = tanh(atanh(r) + margin);
end
end
