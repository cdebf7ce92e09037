function y = days(x)
%DAYS Numbers of days as durations, or the reverse.
narginchk(1, 1);
y = in_units(x, 86400000, 'd');
end
