function t = tile(spec)
for d = 1:2, spec(d).dist = 'b'; end
t = class(struct('spec', {spec}, 'local', zeros(1, 2), 'map', map()), 'tile');
