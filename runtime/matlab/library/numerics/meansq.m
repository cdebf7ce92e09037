function y = meansq(x, varargin)
%MEANSQ Mean of squared magnitudes, as in Octave.
narginchk(1, 2);
x = as_float(x);
y = mean(real(x .* conj(x)), varargin{:});
end
