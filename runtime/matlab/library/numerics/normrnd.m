function x = normrnd(mu, sigma, varargin)
%NORMRND Normally distributed random numbers.
narginchk(2, Inf);
[mu, sigma] = normal_parameters({mu, sigma});
if nargin == 2
    varargin = {size(mu + sigma)};
end
x = mu + sigma .* randn(varargin{:});
end
