function matrix = ode_mass(mass, t, y)
%ODE_MASS The mass matrix at a point, or 1 if there is none.
if ~isnumeric(mass)
    matrix = mass(t, y);
elseif isempty(mass)
    matrix = 1;
else
    matrix = mass;
end
end
