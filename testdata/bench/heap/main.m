% A simulation of events, whose queue is a handle class.
pending = Heap();
seed = 1;
tic;
for k = 1:50000
  seed = mod(seed * 16807, 2147483647);
  pending.push(seed / 2147483647);
end
for k = 1:1500000
  t = pending.pop();
  seed = mod(seed * 16807, 2147483647);
  pending.push(t - log(seed / 2147483647));
end
fprintf('result %.6e\nseconds %.6f\n', t, toc);
