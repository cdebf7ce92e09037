function y = geomean(x, varargin)
%GEOMEAN Geometric mean.
narginchk(1, 3);
if ~isreal(x) || any(x(:) < 0)
    error('stats:geomean:BadData', 'geomean: the data must be real and not negative');
end
y = exp(mean(log(x), varargin{:}));
end
