function window = blackman(count, varargin)
%BLACKMAN Blackman window.
narginchk(1, 2);
window = cosine_window('blackman', count, [0.42, -0.5, 0.08], varargin);
end
