function m = moment(x, order, varargin)
%MOMENT Central moment.
narginchk(2, 3);
m = mean((x - mean(x, varargin{:})) .^ order, varargin{:});
end
