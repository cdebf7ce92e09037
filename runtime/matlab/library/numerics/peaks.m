function [x, y, z] = peaks(x, y)
%PEAKS A sample surface with three peaks and three pits.
if nargin == 0
    x = 49;
end
if nargin < 2
    if isscalar(x)
        x = linspace(-3, 3, x);
    end
    [x, y] = meshgrid(x);
end
z = 3 * (1 - x) .^ 2 .* exp(-x .^ 2 - (y + 1) .^ 2) - 10 * (x / 5 - x .^ 3 - y .^ 5) .* ...
    exp(-x .^ 2 - y .^ 2) ...
    - exp(-(x + 1) .^ 2 - y .^ 2) / 3;
if nargout < 2
    x = z;
end
end
