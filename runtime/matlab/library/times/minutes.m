function y = minutes(x)
%MINUTES Numbers of minutes as durations, or the reverse.
narginchk(1, 1);
y = in_units(x, 60000, 'm');
end
