function y = meansq(x, varargin)
%MEANSQ Mean of squared magnitudes, as in Octave.
narginchk(1, 2);
y = mean(real(x .* conj(x)), varargin{:});
end
