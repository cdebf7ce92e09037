function m = map()
m = class(struct('ranks', 0), 'map');
