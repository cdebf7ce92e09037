% The likeliest path of a hidden Markov model: a largest element and its place, for each state.
states = 20; steps = 200000;
move = sin((1:states)' * (1:states));
emit = cos((1:states)' * (1:4));
seen = mod((1:steps) .^ 2, 7) / 2;
seen = floor(seen) + 1;
tic;
score = zeros(states, steps); from = zeros(states, steps);
for t = 2:steps
  for j = 1:states
    [best, source] = max(score(:, t - 1) + move(:, j));
    score(j, t) = best + emit(j, seen(t));
    from(j, t) = source;
  end
end
[total, state] = max(score(:, steps));
for t = steps:-1:2
  total = total + state;
  state = from(state, t);
end
fprintf('result %.6e\nseconds %.6f\n', total, toc);
