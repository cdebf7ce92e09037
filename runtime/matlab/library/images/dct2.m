function y = dct2(x, varargin)
%DCT2 Two-dimensional discrete cosine transform.
narginchk(1, 3);
shape = [varargin{:}, size(x)];
y = dct(dct(double(x), shape(1), 1), shape(2), 2);
end
