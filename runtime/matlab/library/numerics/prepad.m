function x = prepad(x, count, filler, dim)
%PREPAD Cuts or extends the start of a dimension to a length, as in Octave.
narginchk(2, 4);
if nargin < 3
    filler = 0;
end
if nargin < 4
    dim = default_dim(x);
end
x = flip(postpad(flip(x, dim), count, filler, dim), dim);
end
