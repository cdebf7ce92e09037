function y = squared(x)
y = x ^ 2;
end
