function p = polynom(c)
if isa(c, 'polynom'), p = c; return; end
p = class(struct('c', c(:).'), 'polynom');
