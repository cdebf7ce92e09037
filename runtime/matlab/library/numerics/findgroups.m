function [groups, varargout] = findgroups(varargin)
%FINDGROUPS Numbers the distinct combinations of values. A missing value has the group NaN.
narginchk(1, Inf);
codes = zeros(numel(varargin{1}), nargin);
is_known = true(size(codes, 1), 1);
for k = 1:nargin
    if ~isvector(varargin{k}) || ischar(varargin{k}) || numel(varargin{k}) ~= size(codes, 1)
        error('MATLAB:findgroups:InputSizeMismatch', ...
              'findgroups: the grouping variables must be vectors of one length, and not char');
    end
    [~, ~, codes(:, k)] = unique(varargin{k}(:));
    is_known = is_known & ~ismissing(varargin{k}(:));
end
known = find(is_known);
groups = NaN(size(varargin{1}));
[~, firsts, groups(known)] = unique(codes(known, :), 'rows');
varargout = cellfun(@(values) values(known(firsts)), varargin, 'UniformOutput', false);
end
