function [response, frequencies] = freqz(b, varargin)
%FREQZ Frequency response of a digital filter, at a number of frequencies or at given ones.
narginchk(1, 5);
if nargout == 0 || ~isvector(b)
    error('Isthmus:unsupported', 'freqz: drawing, and second-order sections, are not supported');
end
is_word = cellfun(@is_text, varargin);
is_whole = any(is_word) && ...
    strcmp(match_word('freqz', varargin{find(is_word, 1)}, {'whole', 'half'}), 'whole');
values = {1, 512, 2 * pi};
numbers = varargin(~is_word);
given = find(~cellfun(@isempty, numbers));
values(given) = numbers(given);
[a, frequencies, rate] = values{:};
if isscalar(frequencies)
    frequencies = (0:frequencies - 1).' * (rate / (2 - is_whole) / frequencies);
end
delay = exp(-2i * pi * frequencies / rate);
response = polyval(flip(b), delay) ./ polyval(flip(a), delay);
end
