function s = stock(name, count, price)
inferiorto('spy_on');
s = class(struct('count', count, 'price', price), 'stock', asset(name));
