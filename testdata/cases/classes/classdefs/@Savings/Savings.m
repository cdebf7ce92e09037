classdef Savings < Account
    properties
        rate
    end
    methods
        function self = Savings(owner, balance, rate)
            self@Account(owner, balance);
            self.rate = rate;
        end
        function text = describe(self)
            text = [describe@Account(self), sprintf(' at %g', self.rate)];
        end
    end
end
