function r = ranks(x, dim)
%RANKS Ranks along a dimension, by Octave's name. Equal values share their mean rank.
narginchk(1, 2);
if nargin < 2
    dim = [];
end
[lanes, restore] = as_columns(x, dim);
r = ones(size(lanes));
if ~isrow(lanes)
    r = tiedrank(lanes);
end
r = restore(r);
end
