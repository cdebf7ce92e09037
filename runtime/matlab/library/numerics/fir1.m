function b = fir1(order, band, varargin)
%FIR1 Finite impulse response by the window method, with unit gain in its first passband.
narginchk(2, 4);
is_word = cellfun(@is_text, varargin);
type = filter_band('fir1', order, band, varargin(is_word));
is_inverted = any(strcmp(type, {'high', 'stop'}));
if is_inverted && mod(order, 2) == 1
    warning('signal:fir1:MustBeEven', ...
            'fir1: a filter that passes the highest frequency needs an even order');
    order = order + 1;
end
window = [varargin(~is_word), {hamming(order + 1)}];
if numel(window{1}) ~= order + 1
    error('signal:fir1:MismatchedWindowLength', ...
          'fir1: the window must be one longer than the order');
end
lags = (0:order) - order / 2;
b = band(end) * sinc(band(end) * lags) - ~isscalar(band) * band(1) * sinc(band(1) * lags);
if is_inverted
    b = (lags == 0) - b;
end
b = b .* window{1}(:).';
passed = strcmp(type, 'high') + strcmp(type, 'bandpass') * mean(band);
b = b / abs(b * cos(pi * passed * lags.'));
end
