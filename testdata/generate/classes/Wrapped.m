classdef Wrapped
    % A value class that overloads what the optimiser would like to compute itself.
    properties
        value = 0;
    end
    methods
        function obj = Wrapped(value), obj.value = double(value); end
        function value = double(obj), value = obj.value; end
        function c = plus(a, b), c = Wrapped(double(a) + double(b) + 100); end
        function c = minus(a, b), c = double(a) - double(b) - 100; end
        function c = times(a, b), c = Wrapped(double(a) .* double(b) + 1); end
        function c = mtimes(a, b), c = double(a) .* double(b) + 2; end
        function c = rdivide(a, b), c = double(a) ./ double(b) + 3; end
        function c = mrdivide(a, b), c = Wrapped(double(a) ./ double(b) + 4); end
        function c = uminus(a), c = Wrapped(5 - a.value); end
        function c = lt(a, b), c = double(a) > double(b); end
        function c = gt(a, b), c = double(a) < double(b); end
        function c = eq(a, b), c = double(a) ~= double(b); end
        function c = abs(a), c = a.value + 6; end
        function c = floor(a), c = a.value + 7; end
        function c = sin(a), c = a.value + 8; end
        function c = sum(a, varargin), c = a.value + 9; end
        function c = max(a, varargin), c = double(a) + 10; end
        function c = norm(a), c = a.value + 11; end
        function c = mod(a, b), c = double(a) + double(b); end
        function obj = shifted(obj, by), obj.value = obj.value + by; end
    end
end
