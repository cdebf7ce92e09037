classdef Level < uint8
    enumeration
        Low (1)
        High (200)
    end
end
