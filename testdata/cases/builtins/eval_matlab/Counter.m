classdef Counter < handle
    properties
        count
    end
    properties (Constant)
        LIMIT = 9
    end
    methods
        function counter = Counter(start)
            counter.count = start;
        end
        function add(counter, step)
            counter.count = counter.count + step;
        end
        function total = plus(a, b)
            total = a.count + b.count;
        end
    end
    methods (Static)
        function one = unit()
            one = 1;
        end
    end
end
