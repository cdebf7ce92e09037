function [q, bound] = quad2d(fun, xmin, xmax, ymin, ymax, varargin)
%QUAD2D Double integral, and an estimate of its error.
narginchk(5, Inf);
options = named_options('quad2d', struct('AbsTol', 1e-5, 'RelTol', 0, 'Singular', [], ...
                                         'MaxFunEvals', []), varargin);
[q, bound] = iterated_integral('quad2d', fun, {xmin, xmax; ymin, ymax}, options.AbsTol, ...
                               options.RelTol);
end
