function varargout = sphere(n)
%SPHERE The unit sphere, with N by N faces.
if nargin < 1
    n = 20;
end
turns = (-n:2:n) / n;
radii = cospi(turns' / 2);
varargout = give_surface(nargout, radii * cospi(turns), radii * sinpi(turns), ...
                         repmat(sinpi(turns' / 2), 1, n + 1));
end
