function p = fcdf(x, upper_freedom, lower_freedom, tail)
%FCDF Cumulative F distribution, or its 'upper' tail.
narginchk(3, 4);
x(x < 0) = 0;
upper_freedom(upper_freedom <= 0) = NaN;
lower_freedom(lower_freedom <= 0) = NaN;
ratio = x .* upper_freedom ./ lower_freedom;
if nargin > 3 && ~isempty(match_word('fcdf', tail, {'upper'}))
    p = betainc(1 ./ (1 + ratio), lower_freedom / 2, upper_freedom / 2);
else
    p = betainc(1 ./ (1 + 1 ./ ratio), upper_freedom / 2, lower_freedom / 2);
end
end
