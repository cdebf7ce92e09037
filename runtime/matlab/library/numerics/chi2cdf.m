function p = chi2cdf(x, freedom, varargin)
%CHI2CDF Cumulative chi-square distribution, or its 'upper' tail.
narginchk(2, 3);
x(x < 0) = 0;
freedom(freedom < 0) = NaN;
p = gammainc(x / 2, freedom / 2, varargin{:});
end
