function [p, f] = pwelch(x, varargin)
%PWELCH Power spectral density, averaged over overlapping segments.
narginchk(1, 7);
x = as_signals('pwelch', x, nargout);
[window, overlap] = segment_layout(size(x, 1), varargin);
[spectra, f, ~, to_density] = short_spectra('pwelch', x, window, overlap, varargin(3:end));
p = reshape(mean(abs(spectra) .^ 2, 2), numel(f), []) .* to_density;
end
