function k = kurtosis(x, is_biased, varargin)
%KURTOSIS Fourth standardised moment, which is 3 for normal data. A flag of 0 corrects its bias.
narginchk(1, 3);
[k, n] = standard_moment(x, 4, varargin);
if nargin > 1 && isequal(is_biased, 0)
    n(n < 4) = NaN;
    k = 3 + ((n + 1) .* k - 3 * (n - 1)) .* (n - 1) ./ ((n - 2) .* (n - 3));
end
end
