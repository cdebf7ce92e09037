function s = spy_on()
s = class(struct('unused', 0), 'spy_on');
superiorto('polynom');
