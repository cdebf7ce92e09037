function varargout = splitapply(f, varargin)
%SPLITAPPLY Calls a function on each group of the data, and joins the results.
narginchk(3, Inf);
groups = varargin{end};
dim = 1 + (isrow(groups) && ~isscalar(groups));
known = find(~isnan(groups(:)));
if ~isvector(groups) || any(cellfun('size', varargin(1:end - 1), dim) ~= numel(groups))
    error('MATLAB:splitapply:RowMismatch', ...
          'splitapply: the data need one group number for each row');
end
counts = accumarray(reshape(groups(known), [], 1), 1);
if any(counts == 0)
    error('MATLAB:splitapply:MissingGroupNums', ...
          'splitapply: every group from 1 up must have a member');
end
[~, order] = sort(groups(known));
members = mat2cell(known(order), counts);
results = cell(numel(counts), nargout);
for k = 1:numel(counts)
    parts = cellfun(@(data) slices(data, members{k}, dim), varargin(1:end - 1), 'UniformOutput', ...
                    false);
    if nargout == 0
        f(parts{:});
    else
        [results{k, :}] = f(parts{:});
    end
end
if any(cellfun('size', results(:), dim) ~= 1)
    error('MATLAB:splitapply:OutputNotUniform', ...
          'splitapply: each group must give one row or element; wrap a larger result in braces');
end
varargout = arrayfun(@(k) cat(dim, results{:, k}), 1:nargout, 'UniformOutput', false);
end

function part = slices(data, chosen, dim)
subscripts = repmat({':'}, 1, ndims(data));
subscripts{dim} = chosen;
part = data(subscripts{:});
end
