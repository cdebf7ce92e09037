function r = zeros(varargin)
r = sprintf('zeros of %d arguments', nargin);
