function e = mape(forecast, actual, varargin)
%MAPE Mean absolute percentage error.
narginchk(2, 4);
actual = as_float(actual);
e = 100 * mean(abs((actual - as_float(forecast)) ./ actual), varargin{:});
end
