function dates = NaT(varargin)
%NAT An array of missing dates.
dates = datetime(NaN(varargin{:}), 'ConvertFrom', 'posixtime');
end
