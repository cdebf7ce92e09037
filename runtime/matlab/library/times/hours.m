function y = hours(x)
%HOURS Numbers of hours as durations, or the reverse.
narginchk(1, 1);
y = in_units(x, 3600000, 'h');
end
