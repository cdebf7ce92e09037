function [value, isterminal, direction] = ground(t, y)
value = y(1); isterminal = 1; direction = -1;
