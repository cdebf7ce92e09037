function y = sumsq(x, varargin)
%SUMSQ Sum of squared magnitudes, as in Octave.
narginchk(1, 2);
y = sum(real(x .* conj(x)), varargin{:});
end
