function y = harmmean(x, varargin)
%HARMMEAN Harmonic mean.
narginchk(1, 3);
y = 1 ./ mean(1 ./ as_float(x), varargin{:});
end
