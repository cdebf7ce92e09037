function halve()
global table total
table = table / 2;
total = total - 10;
end
