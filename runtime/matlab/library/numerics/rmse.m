function e = rmse(forecast, actual, varargin)
%RMSE Root mean square error.
narginchk(2, 4);
e = sqrt(mean(abs(as_float(forecast) - as_float(actual)) .^ 2, varargin{:}));
end
