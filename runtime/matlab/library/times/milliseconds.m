function y = milliseconds(x)
%MILLISECONDS Numbers of milliseconds as durations, or the reverse.
narginchk(1, 1);
y = in_units(x, 1, 's');
end
