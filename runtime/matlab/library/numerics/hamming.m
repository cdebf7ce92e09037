function window = hamming(count, varargin)
%HAMMING Hamming window.
narginchk(1, 2);
window = cosine_window('hamming', count, [0.54, -0.46], varargin);
end
