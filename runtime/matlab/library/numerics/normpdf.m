function y = normpdf(x, varargin)
%NORMPDF Density of the normal distribution.
narginchk(1, 3);
[mu, sigma] = normal_parameters(varargin);
y = exp(-0.5 * ((x - mu) ./ sigma) .^ 2) ./ (sqrt(2 * pi) * sigma);
end
