classdef Diverged < MException
  properties
    step
  end
  methods
    function self = Diverged(step)
      self@MException('solver:diverged', 'diverged at step %d', step);
      self.step = step;
    end
  end
end
