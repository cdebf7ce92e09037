function s = skewness(x, is_biased, varargin)
%SKEWNESS Third standardised moment. A flag of 0 corrects its bias.
narginchk(1, 3);
[s, n] = standard_moment(x, 3, varargin);
if nargin > 1 && isequal(is_biased, 0)
    n(n < 3) = NaN;
    s = s .* sqrt(n .* (n - 1)) ./ (n - 2);
end
end
