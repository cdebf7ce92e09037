function total = divergence(varargin)
%DIVERGENCE Divergence of a 2-D or 3-D vector field on a meshgrid.
narginchk(2, 6);
slopes = field_slopes('divergence', varargin);
total = sum(cat(4, slopes{1:size(slopes, 1) + 1:end}), 4);
end
