function window = hanning(count, varargin)
%HANNING Hann window without the zeros at its ends.
narginchk(1, 2);
window = cosine_window('hanning', count, [0.5, -0.5], varargin);
if nargin < 2 || strncmpi(varargin{1}, 's', 1)
    window = hann(count + 2);
    window = window(2:end - 1);
end
end
