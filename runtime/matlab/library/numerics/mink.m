function [y, places] = mink(x, count, varargin)
%MINK The k smallest elements.
narginchk(2, 5);
[y, places] = first_sorted(x, count, 'ascend', varargin);
end
