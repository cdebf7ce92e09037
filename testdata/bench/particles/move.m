function p = move(p)
global DT DRAG
for k = 1:numel(p)
  p(k).v = p(k).v + DT * (sin(p(k).x) - 2 - DRAG * p(k).v);
  p(k).x = p(k).x + DT * p(k).v;
  if p(k).x < 0
    p(k).x = -p(k).x;
    p(k).v = 1 - p(k).v;
    p(k).bounces = p(k).bounces + 1;
  end
end
end
