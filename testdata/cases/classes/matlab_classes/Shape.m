classdef Shape < matlab.mixin.Copyable
    methods (Abstract)
        a = area(self)
    end
    methods (Abstract, Access = protected)
        text = kind(self);
    end
    methods
        function text = report(self)
            text = sprintf('%s of area %.2f', self.kind, area(self));
        end
    end
end
