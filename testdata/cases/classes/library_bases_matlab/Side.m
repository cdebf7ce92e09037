classdef Side
  enumeration
    Left, Right, Top
  end
end
