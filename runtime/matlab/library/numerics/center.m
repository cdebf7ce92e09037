function x = center(x, varargin)
%CENTER Data less their mean, as in Octave.
narginchk(1, 2);
x = as_float(x) - mean(x, varargin{:});
end
