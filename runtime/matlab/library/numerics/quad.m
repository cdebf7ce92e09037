function [q, evaluations] = quad(fun, a, b, varargin)
%QUAD Integral of a function, to an absolute tolerance.
narginchk(3, Inf);
[q, evaluations] = older_quadrature('quad', fun, a, b, varargin);
end
