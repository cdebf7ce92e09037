function csvwrite(name, matrix, varargin)
%CSVWRITE Writes a matrix between commas, with five digits.
narginchk(2, Inf);
dlmwrite(name, matrix, ',', varargin{:});
end
