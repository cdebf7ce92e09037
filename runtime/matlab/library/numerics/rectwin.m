function window = rectwin(count)
%RECTWIN Rectangular window.
narginchk(1, 1);
window = ones(count, 1);
end
