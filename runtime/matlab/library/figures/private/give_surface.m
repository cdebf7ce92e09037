function outputs = give_surface(count, x, y, z)
%GIVE_SURFACE The coordinates of a shape, which is drawn if no output is wanted.
outputs = {x, y, z};
if count == 0
    surf(x, y, z);
    outputs = {};
end
end
