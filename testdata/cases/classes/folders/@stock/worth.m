function w = worth(s)
w = s.count * s.price;
