function x = chi2inv(p, freedom)
%CHI2INV Quantiles of the chi-square distribution.
narginchk(2, 2);
p(p < 0 | p > 1) = NaN;
freedom(freedom < 0) = NaN;
x = 2 * gammaincinv(p, freedom / 2);
end
