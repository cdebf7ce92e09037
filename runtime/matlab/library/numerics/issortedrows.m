function tf = issortedrows(x, varargin)
%ISSORTEDROWS True if sortrows would leave the rows in their order.
narginchk(1, 7);
[~, order] = sortrows(x, varargin{:});
tf = issorted(order);
end
