function [spectra, f, t, p] = spectrogram(x, varargin)
%SPECTROGRAM Short-time Fourier transform.
narginchk(1, 8);
x = as_signals('spectrogram', x, nargout);
validateattributes(x, {'numeric'}, {'vector'}, 'spectrogram', 'the signal');
varargin(strcmpi(varargin, 'xaxis') | strcmpi(varargin, 'yaxis')) = [];
[window, overlap] = segment_layout(numel(x), varargin);
[spectra, f, t, to_density] = short_spectra('spectrogram', x, window, overlap, varargin(3:end));
p = abs(spectra) .^ 2 .* to_density;
end
