function total = weigh(x, s, varargin)
total = sum(x * s.n + numel(varargin));
if nargin > 2
  total = total * varargin{1} + numel(varargin{2});
end
end
