function [q, evaluations] = quadl(fun, a, b, varargin)
%QUADL Integral of a function, to an absolute tolerance.
narginchk(3, Inf);
[q, evaluations] = older_quadrature('quadl', fun, a, b, varargin);
end
