function t = total(many)
t = 0;
for k = 1:numel(many), t = t + many(k).count; end
