function [image, map] = frame2im(frame)
%FRAME2IM The image of a frame from getframe.
narginchk(1, 1);
image = frame.cdata;
map = frame.colormap;
end
