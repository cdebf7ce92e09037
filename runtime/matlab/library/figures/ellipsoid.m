function varargout = ellipsoid(x_centre, y_centre, z_centre, x_radius, y_radius, z_radius, varargin)
%ELLIPSOID An ellipsoid, from its centre and its radii.
narginchk(6, 7);
[x, y, z] = sphere(varargin{:});
varargout = give_surface(nargout, x_centre + x_radius * x, y_centre + y_radius * y, ...
                         z_centre + z_radius * z);
end
