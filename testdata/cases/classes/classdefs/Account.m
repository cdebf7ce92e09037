classdef Account < handle
    properties
        owner
        log = {};
        notes = struct();
        partner
    end
    properties (SetAccess = protected)
        balance = 0;
    end
    properties (Access = private)
        secret = 42;
    end
    properties (Constant)
        Fee = 2 + 0.5;
    end
    properties (Dependent)
        doubled
    end
    methods
        function self = Account(owner, balance)
            self.owner = owner;
            self.balance = balance;
            Account.count(1);
        end
        function set.owner(self, owner)
            if ~ischar(owner), error('Account:owner', 'not a name'); end
            self.owner = owner;
        end
        function value = get.doubled(self)
            value = twice(self.balance);
        end
        function deposit(self, amount)
            self.balance = self.balance + amount;
            self.audit();
        end
        function text = describe(self)
            text = sprintf('%s has %g', self.owner, self.balance);
        end
        function [low, high] = limits(self, scale)
            if nargin < 2, scale = 1; end
            low = -scale * self.secret; high = scale * self.balance;
        end
        function same = eq(a, b)
            a.secret = a.secret + 1;
            same = a.secret == b.secret;
            a.secret = a.secret - 1;
        end
    end
    methods (Access = private)
        function audit(self)
            self.log{end + 1} = num2str(self.balance);
        end
    end
    methods (Static)
        function n = count(step)
            persistent made
            if isempty(made), made = 0; end
            if nargin > 0, made = made + step; end
            n = made;
        end
        function account = named(owner)
            account = Account(owner, 0);
        end
    end
end

function y = twice(x)
y = 2 * x;
end
