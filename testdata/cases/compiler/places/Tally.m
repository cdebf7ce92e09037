classdef Tally < handle
  properties
    count = 0;
    seen = [];
  end
  methods
    function add(obj, x)
      obj.count = obj.count + 1;
      obj.seen(obj.count) = x;
    end
    function place = next(obj)
      place = obj.count;
    end
  end
end
