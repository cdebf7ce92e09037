function p = normcdf(x, varargin)
%NORMCDF Cumulative normal distribution, or its 'upper' tail.
narginchk(1, 4);
is_upper = nargin > 1 && is_text(varargin{end}) && ...
    ~isempty(match_word('normcdf', varargin{end}, {'upper'}));
[mu, sigma] = normal_parameters(varargin(1:end - is_upper));
z = (x - mu) ./ sigma;
z(x == mu & sigma == 0) = Inf;
p = erfc((2 * is_upper - 1) * z / sqrt(2)) / 2;
end
