classdef Packed
  properties
    value = 0;
  end
  methods
    function record = saveobj(self)
      record.half = self.value / 2;
    end
  end
  methods (Static)
    function self = loadobj(record)
      self = Packed;
      self.value = 2 * record.half + 100;
    end
  end
end
