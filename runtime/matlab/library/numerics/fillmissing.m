function [x, filled] = fillmissing(x, method, varargin)
%FILLMISSING Replaces NaN by a constant, a neighbour, an interpolant or a moving statistic.
narginchk(2, Inf);
if isstring(x) || iscellstr(x)
    [x, filled] = fill_text(x, method, varargin);
    return
elseif ~isnumeric(x)
    error('Isthmus:unsupported', 'fillmissing: only numbers and arrays of text are supported');
end
method = match_word('fillmissing', method, {'constant', 'previous', 'next', 'nearest', 'linear', ...
                                            'spline', 'pchip', 'makima', 'movmean', 'movmedian'});
if any(strcmp(method, {'constant', 'movmean', 'movmedian'}))
    parameter = varargin{1};
    varargin(1) = [];
end
[dim, args] = take_dim(varargin, []);
[lanes, restore] = as_columns(x, dim);
options = named_options('fillmissing', ...
                        struct('SamplePoints', 1:size(lanes, 1), 'EndValues', 'extrap'), args);
t = options.SamplePoints(:);
for k = find(any(isnan(lanes), 1))
    known = ~isnan(lanes(:, k));
    switch method
        case 'constant'
            guess = repmat(parameter(min(k, end)), size(t));
        case 'movmean'
            guess = movmean(lanes(:, k), parameter, 'omitnan', 'SamplePoints', t);
        case 'movmedian'
            guess = movmedian(lanes(:, k), parameter, 'omitnan', 'SamplePoints', t);
        otherwise
            guess = interpolate(t, lanes(:, k), known, method);
    end
    outer = cumsum(known) == 0 | cumsum(known, 'reverse') == 0;
    if isnumeric(options.EndValues)
        guess(outer) = options.EndValues;
    elseif strcmpi(options.EndValues, 'none')
        guess(outer) = NaN;
    elseif ~strcmpi(options.EndValues, 'extrap')
        ends = interpolate(t, lanes(:, k), known, options.EndValues);
        guess(outer) = ends(outer);
    end
    lanes(~known, k) = guess(~known);
end
filled = isnan(x) & ~isnan(restore(lanes));
x = restore(lanes);
end

function [x, filled] = fill_text(x, method, args)
% Fills the places of the elements, and takes the text from those.
pool = x(:);
if strcmp(match_word('fillmissing', method, {'constant', 'previous', 'next', 'nearest'}), 'constant')
    pool = [pool; reshape(cellstr(args{1}), [], 1)];
    args{1} = numel(x) + 1:numel(pool);
end
places = reshape(1:numel(x), size(x));
places(ismissing(x)) = NaN;
[places, filled] = fillmissing(places, method, args{:});
x(filled) = pool(places(filled));
end

function guess = interpolate(t, lane, known, method)
guess = NaN(size(t));
if nnz(known) > 1
    guess = interp1(t(known), lane(known), t, method, 'extrap');
elseif any(known)
    is_near = strcmp(method, 'nearest');
    guess(t > t(known) & (is_near || strcmp(method, 'previous'))) = lane(known);
    guess(t < t(known) & (is_near || strcmp(method, 'next'))) = lane(known);
end
end
