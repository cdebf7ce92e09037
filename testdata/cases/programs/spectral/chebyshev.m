  function [D,x] = chebyshev(N)
% CHEBYSHEV  Differentiation matrix from barycentric weights.
  x = sin(pi*(N:-2:-N)'/(2*N)); w = (-1).^(0:N)'; w([1 end]) = w([1 end])/2;
  D = (w'./w)./(x-x'); D(1:N+2:end) = 0;
  D(logical(eye(N+1))) = -sum(D,2);
