classdef (Sealed) Resource < handle
    properties
        name = '';
        is_quiet = false;
    end
    events
        Closed
    end
    methods
        function self = Resource(name)
            if nargin > 0, self.name = name; end
        end
        function delete(self)
            if ~self.is_quiet, fprintf('closing %s\n', self.name); end
        end
    end
end
