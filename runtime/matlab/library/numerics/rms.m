function y = rms(x, varargin)
%RMS Root mean square.
narginchk(1, 3);
y = sqrt(mean(abs(as_float(x)) .^ 2, varargin{:}));
end
