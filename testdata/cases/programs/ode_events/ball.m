function dy = ball(~, y, drag)
global GRAVITY
dy = zeros(2,1);
dy(1) = y(2);
dy(2) = -GRAVITY - drag*y(2)*abs(y(2));
