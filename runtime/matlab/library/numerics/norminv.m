function x = norminv(p, varargin)
%NORMINV Quantiles of the normal distribution.
narginchk(1, 3);
[mu, sigma] = normal_parameters(varargin);
x = mu - sqrt(2) * sigma .* erfcinv(2 * p);
end
