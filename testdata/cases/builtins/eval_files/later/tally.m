function [total, varargout] = tally(first, varargin)
persistent so_far calls
narginchk(1, 2);
if isempty(so_far), so_far = 0; calls = 0; end
so_far = so_far + secret(first) + helper(varargin);
calls = calls + 1;
total = so_far;
if nargout < 2, return, end
varargout{1} = calls;
end

function value = helper(rest)
value = sum([rest{:}]);
end
