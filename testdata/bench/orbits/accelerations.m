function a = accelerations(x, mass)
n = size(x, 1);
a = zeros(size(x));
for i = 1:n
  for j = i + 1:n
    r = x(j, :) - x(i, :);
    pull = r / (norm(r) + 0.1) ^ 3;
    a(i, :) = a(i, :) + mass(j) * pull;
    a(j, :) = a(j, :) - mass(i) * pull;
  end
end
end
