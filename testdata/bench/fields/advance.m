function s = advance(s)
for j = 2:s.n - 1
  for i = 2:s.n - 1
    s.v(i, j) = s.v(i, j) + s.dt * (s.u(i - 1, j) + s.u(i + 1, j) + s.u(i, j - 1) ...
                                    + s.u(i, j + 1) - 4 * s.u(i, j));
  end
end
for j = 2:s.n - 1
  for i = 2:s.n - 1
    s.u(i, j) = s.u(i, j) + s.dt * s.v(i, j);
  end
end
s.t = s.t + s.dt;
s.peak = max(s.peak, s.u(2, 2));
end
