% Finite elements: a Jacobian, its determinant and a 3x3 matrix for each triangle, scattered.
m = 30; n = m * m;
nodes = zeros(n, 2);
for k = 1:n
  nodes(k, :) = [mod(k - 1, m) + 0.2 * sin(k), floor((k - 1) / m) + 0.2 * cos(k)];
end
triangles = zeros(2 * (m - 1) ^ 2, 3);
count = 0;
for j = 1:m - 1
  for i = 1:m - 1
    corner = i + (j - 1) * m;
    triangles(count + 1, :) = [corner, corner + 1, corner + m];
    triangles(count + 2, :) = [corner + 1, corner + m + 1, corner + m];
    count = count + 2;
  end
end
K = zeros(n);
slopes = [-1 1 0; -1 0 1];
tic;
for sweep = 1:3000
  for e = 1:count
    corners = triangles(e, :);
    J = slopes * nodes(corners, :);
    B = J \ slopes;
    K(corners, corners) = K(corners, corners) + B' * B * det(J) / 2;
  end
end
fprintf('result %.6e\nseconds %.6f\n', trace(K), toc);
