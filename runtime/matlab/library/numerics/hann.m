function window = hann(count, varargin)
%HANN Hann window, which begins and ends with zero.
narginchk(1, 2);
window = cosine_window('hann', count, [0.5, -0.5], varargin);
end
