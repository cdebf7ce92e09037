function [low, high] = bounds(x, varargin)
%BOUNDS Smallest and largest elements.
narginchk(1, 3);
if nargin > 1
    varargin = [{[]}, varargin];
end
low = min(x, varargin{:});
high = max(x, varargin{:});
end
