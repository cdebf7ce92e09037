function y = sinc(x)
%SINC sin(pi x) / (pi x).
narginchk(1, 1);
y = sin(pi * x) ./ (pi * x);
y(x == 0) = 1;
end
