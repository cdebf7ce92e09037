classdef Tank < handle
    properties
        Volume = 0
        Next Tank = Tank.empty
        Spare Tank
    end
    events
        Filled
        Overflow
    end
    methods
        function fill(tank, amount)
            tank.Volume = tank.Volume + amount;
            notify(tank, 'Filled');
            if tank.Volume > 5
                notify(tank, 'Overflow', Spill(tank.Volume - 5));
            end
        end
    end
end
