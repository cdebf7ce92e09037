function y = average(x, options)
arguments
    x (1, 1) double {mustBePositive}
    options.By = 1
end
y = (x + options.By + 1) / 2;
end
