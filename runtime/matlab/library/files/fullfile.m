function path = fullfile(varargin)
%FULLFILE Joins the parts of a path.
narginchk(1, Inf);
parts = varargin;
has_string = false;
shape = [];
for k = 1:nargin
    if isstring(parts{k})
        has_string = true;
        parts{k} = cellstr(parts{k});
    end
    if iscell(parts{k}) && (isempty(shape) || ~isscalar(parts{k}))
        if ~isempty(shape) && prod(shape) ~= 1 && ~isequal(shape, size(parts{k}))
            error('MATLAB:fullfile:CellstrSizeMismatch', 'fullfile: the arrays of names differ in size');
        end
        shape = size(parts{k});
    end
end
if isempty(shape)
    path = joined(parts, 1);
    return
end
path = cell(shape);
for k = 1:numel(path)
    path{k} = joined(parts, k);
end
if has_string
    path = string(path);
end
end

function path = joined(parts, index)
path = '';
for k = 1:numel(parts)
    part = parts{k};
    if iscell(part)
        part = part{min(index, numel(part))};
    end
    if isempty(part)
        continue
    elseif ~ischar(part)
        error('MATLAB:fullfile:InvalidInputType', 'fullfile: argument %d must be text', k);
    elseif isempty(path)
        path = part;
    else
        path = [path '/' part];
    end
end
path(strfind(path, '//')) = [];
end
