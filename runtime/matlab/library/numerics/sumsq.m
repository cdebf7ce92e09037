function y = sumsq(x, varargin)
%SUMSQ Sum of squared magnitudes, as in Octave.
narginchk(1, 2);
x = as_float(x);
y = sum(real(x .* conj(x)), varargin{:});
end
