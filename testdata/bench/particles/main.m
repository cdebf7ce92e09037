% Agents in a struct array, moved by a function that takes its constants from globals.
global DT DRAG
DT = 0.01; DRAG = 0.1;
for k = 1:500
  p(k).x = k / 100; p(k).v = 0; p(k).bounces = 0;
end
tic;
for step = 1:20000
  p = move(p);
end
fprintf('result %.6e\nseconds %.6f\n', sum([p.x]) + sum([p.bounces]), toc);
