function s = size(~)
s = [4 5];
