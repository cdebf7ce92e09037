function m = moment(x, order, varargin)
%MOMENT Central moment.
narginchk(2, 3);
m = mean(center(x, varargin{:}) .^ order, varargin{:});
end
