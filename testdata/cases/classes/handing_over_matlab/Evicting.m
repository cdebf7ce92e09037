classdef Evicting
  properties
    value
  end
  methods
    function self = set.value(self, value)
      global shelf
      shelf = 'emptied';
      self.value = value;
    end
  end
end
