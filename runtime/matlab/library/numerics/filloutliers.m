function [x, tf, low, high, centre] = filloutliers(x, method, varargin)
%FILLOUTLIERS Replaces outliers: by a number, 'center', 'clip' or a method of fillmissing.
narginchk(2, Inf);
[tf, low, high, centre] = isoutlier(x, varargin{:});
if isnumeric(method)
    guess = method;
elseif strcmpi(method, 'center')
    guess = centre;
elseif strcmpi(method, 'clip')
    guess = min(max(x, low), high);
else
    is_number = cellfun(@isnumeric, varargin);
    takes_value = cellfun(@(word) is_text(word) && ...
                          any(strncmpi(word, {'mov', 'per', 'Thr'}, 3)), varargin);
    dim = varargin(is_number & ~circshift(takes_value, 1));
    gappy = x;
    gappy(tf) = NaN;
    guess = fillmissing(gappy, method, dim{:});
end
guess = guess + zeros(size(x));
x(tf) = guess(tf);
end
