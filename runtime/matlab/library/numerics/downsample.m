function y = downsample(x, step, phase)
%DOWNSAMPLE Keeps every nth sample.
narginchk(2, 3);
if nargin < 3
    phase = 0;
end
[lanes, restore] = as_columns(x, []);
y = restore(lanes(1 + phase:step:end, :));
end
