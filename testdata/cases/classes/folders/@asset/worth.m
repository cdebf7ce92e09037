function w = worth(~)
w = 0;
