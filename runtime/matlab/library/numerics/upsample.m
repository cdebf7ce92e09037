function y = upsample(x, step, phase)
%UPSAMPLE Puts zeros between samples.
narginchk(2, 3);
if nargin < 3
    phase = 0;
end
[lanes, restore] = as_columns(x, []);
y = zeros(step * size(lanes, 1), size(lanes, 2), 'like', x);
y(1 + phase:step:end, :) = lanes;
y = restore(y);
end
