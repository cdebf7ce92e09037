classdef Tank < matlab.mixin.Copyable
  properties
    level = 0;
  end
  properties (Transient)
    cache = 'none';
  end
  events
    Filled
    Overflow
  end
  methods
    function fill(self, amount)
      self.level = self.level + amount;
      notify(self, 'Filled');
      if self.level > 10
        self.notify('Overflow', Spill(self.level - 10));
      end
    end
  end
end
