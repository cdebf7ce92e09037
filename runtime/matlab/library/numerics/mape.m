function e = mape(forecast, actual, varargin)
%MAPE Mean absolute percentage error.
narginchk(2, 4);
e = 100 * mean(abs((actual - forecast) ./ actual), varargin{:});
end
