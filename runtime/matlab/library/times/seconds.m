function y = seconds(x)
%SECONDS Numbers of seconds as durations, or the reverse.
narginchk(1, 1);
y = in_units(x, 1000, 's');
end
