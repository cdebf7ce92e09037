function s = stock(name, count, price)
s = class(struct('count', count, 'price', price), 'stock', asset(name));
