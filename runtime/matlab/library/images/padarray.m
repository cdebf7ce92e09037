function padded = padarray(image, margins, varargin)
%PADARRAY Adds margins of a value, or by 'replicate', 'symmetric' or 'circular'.
narginchk(2, 4);
[fill, sides] = deal(0, 'both');
for k = 1:numel(varargin)
    if any(strcmp(varargin{k}, {'pre', 'post', 'both'}))
        sides = varargin{k};
    else
        fill = varargin{k};
    end
end
is_constant = isnumeric(fill) || islogical(fill);
if ~is_constant
    fill = validatestring(fill, {'replicate', 'symmetric', 'circular'}, 'padarray');
end
margins(end + 1:ndims(image)) = 0;
[sources, inner] = deal(cell(1, numel(margins)));
for dim = 1:numel(margins)
    count = size(image, dim);
    before = margins(dim) * ~strcmp(sides, 'post');
    places = -before:count - 1 + margins(dim) * ~strcmp(sides, 'pre');
    inner{dim} = before + (1:count);
    if strcmp(fill, 'symmetric')
        places = min(mod(places, 2 * count), mod(-1 - places, 2 * count));
    elseif strcmp(fill, 'circular')
        places = mod(places, count);
    end
    sources{dim} = min(max(places, 0), count - 1) + 1;
end
if is_constant
    padded = repmat(cast(fill, class(image)), cellfun(@numel, sources));
    padded(inner{:}) = image;
else
    padded = image(sources{:});
end
end
