function d = distance(a, b)
d = len(a + b.scaled(-1));
end
