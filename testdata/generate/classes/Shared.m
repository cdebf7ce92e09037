classdef Shared < handle
    % A handle class, whose properties change behind a loop's back.
    properties
        a = 0;
        v = [];
        checked (1, 1) double = 0;
    end
    properties (Dependent)
        twice
    end
    methods
        function obj = Shared(a, v), obj.a = a; obj.v = v; end
        function value = get.twice(obj), value = 2 * obj.a; end
        function set.twice(obj, value), obj.a = value / 2; end
        function one = put(obj, value), obj.a = value; obj.v(1) = 9; one = 1; end
        function total = summed(obj, count)
            total = 0;
            for k = 1:count
                total = total + obj.v(k);
                obj.v(k) = obj.a;
            end
        end
    end
end
