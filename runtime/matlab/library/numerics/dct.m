function y = dct(x, varargin)
%DCT Discrete cosine transform.
narginchk(1, 3);
y = cosine_transform(x, false, varargin{:});
end
