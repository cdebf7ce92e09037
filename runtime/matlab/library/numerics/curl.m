function varargout = curl(varargin)
%CURL Curl and angular velocity of a 2-D or 3-D vector field on a meshgrid.
narginchk(2, 6);
d = field_slopes('curl', varargin);
z = d{2, 1} - d{1, 2};
if size(d, 1) == 2
    varargout = {z, z / 2};
else
    x = d{3, 2} - d{2, 3};
    y = d{1, 3} - d{3, 1};
    [u, v, w] = varargin{end - 2:end};
    varargout = {x, y, z, (x .* u + y .* v + z .* w) ./ sqrt(u .^ 2 + v .^ 2 + w .^ 2) / 2};
end
if nargout < 2
    varargout = varargout(end);
end
end
