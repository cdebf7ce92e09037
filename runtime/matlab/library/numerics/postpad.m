function x = postpad(x, count, filler, dim)
%POSTPAD Cuts or extends the end of a dimension to a length, as in Octave.
narginchk(2, 4);
if nargin < 3 || isempty(filler)
    filler = 0;
end
if nargin < 4
    dim = [];
end
[lanes, restore] = as_columns(x, dim);
lanes = [lanes; repmat(filler, count - size(lanes, 1), size(lanes, 2))];
x = restore(lanes(1:count, :));
end
