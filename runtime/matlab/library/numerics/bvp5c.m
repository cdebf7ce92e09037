function solution = bvp5c(varargin)
%BVP5C Solves a boundary value problem, by the method of bvp4c.
narginchk(3, Inf);
solution = bvp4c(varargin{:});
solution.solver = 'bvp5c';
end
