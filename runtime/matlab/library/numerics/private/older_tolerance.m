function [tolerance, extra] = older_tolerance(args)
%OLDER_TOLERANCE Reads the closing arguments of quad and dblquad: a tolerance, one that has no
%   effect here, and parameters for the function.
tolerance = 1e-6;
if ~isempty(args) && ~isempty(args{1})
    tolerance = args{1}(1);
end
extra = args(3:end);
end
