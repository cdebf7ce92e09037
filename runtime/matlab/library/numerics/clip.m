function x = clip(x, low, high)
%CLIP Moves the values outside two bounds onto them.
narginchk(3, 3);
if any(low > high, 'all')
    error('MATLAB:clip:InvalidBounds', 'clip: the lower bound exceeds the upper');
end
x = min(max(x, low, 'includenan'), high, 'includenan');
end
