function [q, evaluations] = quadv(fun, a, b, varargin)
%QUADV Integral of a function whose value is an array.
narginchk(3, Inf);
[q, evaluations] = older_quadrature('quadv', fun, a, b, varargin);
end
