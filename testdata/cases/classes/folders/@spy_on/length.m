function n = length(~)
n = 5;
