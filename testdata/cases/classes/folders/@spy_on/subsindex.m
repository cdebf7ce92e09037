function k = subsindex(~)
k = [0 2];
