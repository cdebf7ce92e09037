function factor = step_factor(ratio, order, failures, least)
%STEP_FACTOR How to scale a step whose error, of this order in h, was RATIO times the tolerance.
if failures == 0
    factor = min(5, max(least, 0.8 * ratio ^ (-1 / order)));
elseif ratio > 1
    factor = 0.5;
else
    factor = 1;
end
end
