function p = tcdf(t, freedom, tail)
%TCDF Cumulative distribution of Student's t, or its 'upper' tail.
narginchk(2, 3);
if nargin > 2 && ~isempty(match_word('tcdf', tail, {'upper'}))
    t = -t;
end
freedom(freedom <= 0) = NaN;
freedom(freedom > 1e10) = 1e10;
p = betainc(1 ./ (1 + t .^ 2 ./ freedom), freedom / 2, 0.5) / 2;
p = p + (t > 0) .* (1 - 2 * p);
end
