function type = filter_band(caller, order, band, words)
%FILTER_BAND Checks the order and band of a digital filter, and gives its type.
if ~isscalar(order) || order < 1 || order ~= fix(order) || ~any(numel(band) == [1, 2]) || ...
   ~all(diff([0, band(:).', 1]) > 0)
    error(['signal:' caller ':InvalidRange'], ...
          '%s: give a whole order, and one or two rising frequencies between 0 and 1', caller);
end
types = {'low', 'high'; 'bandpass', 'stop'};
type = types{numel(band), 1};
for k = 1:numel(words)
    if strcmp(words{k}, 's')
        error('Isthmus:unsupported', '%s: analogue filters are not supported', caller);
    end
    type = match_word(caller, words{k}, types(numel(band), :));
end
end
