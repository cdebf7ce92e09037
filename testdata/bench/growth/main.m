% Arrays that grow and shrink by an element: a history, a list of records, and a stack.
tic;
total = 0; x = 0.3;
for trial = 1:100
  history = []; peaks = []; stack = []; events = zeros(0, 2);
  for k = 1:100000
    x = 3.99 * x * (1 - x);
    history(end + 1) = x;
    if x > 0.9
      peaks = [peaks, k];
    end
    while ~isempty(stack) && stack(end) < x
      stack(end) = [];
    end
    stack(end + 1) = x;
    if x > 0.99749
      events = [events; k, x];
    end
  end
  total = total + history(end) + peaks(end) + numel(peaks) + numel(stack) + sum(events(:, 1));
end
fprintf('result %.8e\nseconds %.6f\n', total, toc);
