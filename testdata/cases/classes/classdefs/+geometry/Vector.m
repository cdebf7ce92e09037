classdef Vector
    properties
        parts = [];
    end
    methods
        function v = Vector(parts)
            v.parts = parts;
        end
        function n = len(v)
            n = norm(v.parts);
        end
        function c = plus(a, b)
            c = geometry.Vector(a.parts + b.parts);
        end
        function v = scaled(v, factor)
            v.parts = factor * v.parts;
        end
    end
    methods (Static)
        function v = zero(n)
            v = geometry.Vector(zeros(1, n));
        end
    end
end
