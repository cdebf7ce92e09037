function gain = filter_gain(order, band, type, frequencies)
% Of a Butterworth filter, which is 1 / sqrt(2) at the edges of its band.
[b, a] = butter(order, band, type);
gain = abs(freqz(b, a, pi * frequencies));
end
