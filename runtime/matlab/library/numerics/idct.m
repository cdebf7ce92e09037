function x = idct(y, varargin)
%IDCT Inverse discrete cosine transform.
narginchk(1, 3);
x = cosine_transform(y, true, varargin{:});
end
