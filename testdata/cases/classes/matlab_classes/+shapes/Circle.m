classdef Circle < Shape
    properties
        radius
    end
    methods
        function self = Circle(radius)
            self.radius = radius;
        end
        function a = area(self)
            a = pi * self.radius^2;
        end
    end
    methods (Access = protected)
        function text = kind(~)
            text = 'circle';
        end
    end
end
