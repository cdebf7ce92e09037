function [p, f] = periodogram(x, window, varargin)
%PERIODOGRAM Power spectral density from one transform.
narginchk(1, 6);
x = as_signals('periodogram', x, nargout);
if nargin < 2 || isempty(window)
    window = ones(size(x, 1), 1);
elseif numel(window) ~= size(x, 1)
    error('signal:periodogram:invalidWindow', ...
          'periodogram: the window must be as long as the signal');
end
[spectra, f, ~, to_density] = short_spectra('periodogram', x, as_float(window), 0, varargin);
p = abs(spectra(:, :)) .^ 2 .* to_density;
end
