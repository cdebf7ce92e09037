function x = idct2(y, varargin)
%IDCT2 Inverse two-dimensional discrete cosine transform.
narginchk(1, 3);
shape = [varargin{:}, size(y)];
x = idct(idct(double(y), shape(1), 1), shape(2), 2);
end
