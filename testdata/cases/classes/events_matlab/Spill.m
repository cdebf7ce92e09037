classdef Spill < event.EventData
    properties
        Amount
    end
    methods
        function spill = Spill(amount)
            spill.Amount = amount;
        end
    end
end
