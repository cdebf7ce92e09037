function h = histogram(varargin)
%HISTOGRAM Plot a histogram.
narginchk(1, Inf);
target = {};
if nargin > 1 && isscalar(varargin{1}) && isgraphics(varargin{1}, 'axes')
    target = varargin(1);
    varargin(1) = [];
end
if ~ischar(varargin{1}) && ~isstring(varargin{1})
    first = 3 - mod(numel(varargin), 2);
    is_counting = (1:numel(varargin)) < first;
    for k = first:2:numel(varargin)
        is_counting(k:k + 1) = any(strcmpi(varargin{k}, {'BinWidth', 'BinLimits', 'BinMethod', 'NumBins', 'BinEdges'}));
    end
    [counts, edges] = histcounts(varargin{is_counting});
    varargin = [{'Data', varargin{1}, 'BinCounts', counts, 'BinEdges', edges}, varargin(~is_counting)];
end
bins = drawbins(target{:}, varargin{:});
if nargout > 0
    h = bins;
end
end
