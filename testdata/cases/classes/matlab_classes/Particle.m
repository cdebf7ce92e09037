classdef Particle
    properties
        position (3, 1) double
        mass (1, 1) double {mustBePositive} = 1
        label (1, 1) string
        trail (1, :) double
    end
    properties (SetAccess = immutable)
        id = 0
    end
    properties (Dependent, Hidden = true)
        energy
    end
    methods
        function p = Particle(id)
            if nargin > 0, p.id = id; end
        end
        function p = set.energy(p, energy)
            p.mass = energy / 4;
        end
    end
end
