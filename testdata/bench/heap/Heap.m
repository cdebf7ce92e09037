classdef Heap < handle
  properties (Access = private)
    keys = [];
    count = 0;
  end
  methods
    function push(obj, key)
      obj.count = obj.count + 1;
      obj.keys(obj.count) = key;
      k = obj.count;
      while k > 1 && obj.keys(floor(k / 2)) > key
        obj.keys(k) = obj.keys(floor(k / 2));
        k = floor(k / 2);
      end
      obj.keys(k) = key;
    end
    function least = pop(obj)
      least = obj.keys(1);
      key = obj.keys(obj.count);
      obj.count = obj.count - 1;
      k = 1;
      while 2 * k <= obj.count
        child = 2 * k;
        if child < obj.count && obj.keys(child + 1) < obj.keys(child)
          child = child + 1;
        end
        if obj.keys(child) >= key
          break
        end
        obj.keys(k) = obj.keys(child);
        k = child;
      end
      obj.keys(k) = key;
    end
  end
end
