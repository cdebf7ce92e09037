classdef Phase
    properties
        density
    end
    enumeration
        Solid (917), Liquid (1000)
        Gas (0.6)
    end
    methods
        function phase = Phase(density)
            phase.density = density;
        end
        function yes = flows(phase)
            yes = phase ~= Phase.Solid;
        end
    end
end
