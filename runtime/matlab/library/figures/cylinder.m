function varargout = cylinder(radii, n)
%CYLINDER A surface of revolution of height 1, with N faces around it.
if nargin < 2
    n = 20;
end
if nargin < 1
    radii = 1;
end
radii = radii(:) .* ones(max(numel(radii), 2), 1);
turns = 2 * (0:n) / n;
varargout = give_surface(nargout, radii * cospi(turns), radii * sinpi(turns), ...
                         repmat(linspace(0, 1, numel(radii))', 1, n + 1));
end
