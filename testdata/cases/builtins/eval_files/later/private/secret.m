function y = secret(x)
y = 10 * x;
end
