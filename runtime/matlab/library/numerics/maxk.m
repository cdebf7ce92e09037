function [y, places] = maxk(x, count, varargin)
%MAXK The k largest elements.
narginchk(2, 5);
[y, places] = first_sorted(x, count, 'descend', varargin);
end
