function chosen = nthargout(which, varargin)
%NTHARGOUT The nth output of a call, or a cell of several.
narginchk(2, Inf);
has_total = isnumeric(varargin{1});
outputs = cell(1, max([which(:); varargin{1:has_total}]));
[outputs{:}] = feval(varargin{1 + has_total:end});
chosen = outputs(which);
if isscalar(which)
    chosen = chosen{1};
end
end
