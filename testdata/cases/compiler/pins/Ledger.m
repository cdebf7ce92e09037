classdef Ledger < handle
  properties
    entries = [];
    count = 0;
    limit = [];
  end
  methods
    function post(obj, amount)
      obj.count = obj.count + 1;
      obj.entries(obj.count) = amount;
      if ~isempty(obj.limit) && obj.entries(obj.count) > obj.limit
        obj.entries(obj.count) = obj.limit;
      end
    end
    function absorb(obj, other, passes)
      for k = 1:passes
        obj.count = obj.count + other.count;
        obj.entries(k + 1) = other.entries(k) + 1;
      end
    end
  end
end
