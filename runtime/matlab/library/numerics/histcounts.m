function [counts, edges, bins] = histcounts(x, varargin)
%HISTCOUNTS Counts the values in bins, which are given or chosen.
narginchk(1, Inf);
options = struct('NumBins', [], 'BinEdges', [], 'BinWidth', [], 'BinLimits', [], 'BinMethod', ...
                 'auto', 'Normalization', 'count');
if nargin > 1 && ~is_text(varargin{1})
    names = {'BinEdges', 'NumBins'};
    varargin = [names(1 + isscalar(varargin{1})), varargin];
end
options = named_options('histcounts', options, varargin);
edges = options.BinEdges(:).';
if isempty(edges)
    edges = choose_edges(double(x(isfinite(x))), options);
elseif numel(edges) < 2 || ~issorted(edges) || any(isnan(edges))
    error('MATLAB:histcounts:DecreasingBinEdges', 'histcounts: the edges must rise');
end
bins = bin_of(x, edges);
counts = accumarray(bins(:) + 1, 1, [numel(edges), 1]);
counts = counts(2:end).';
switch match_word('histcounts', options.Normalization, ...
                  {'count', 'countdensity', 'cumcount', 'probability', 'percentage', 'pdf', 'cdf'})
    case 'countdensity'
        counts = counts ./ double(diff(edges));
    case 'cumcount'
        counts = cumsum(counts);
    case 'probability'
        counts = counts / numel(x);
    case 'percentage'
        counts = 100 * counts / numel(x);
    case 'pdf'
        counts = counts / numel(x) ./ double(diff(edges));
    case 'cdf'
        counts = cumsum(counts) / numel(x);
end
end

function edges = choose_edges(x, options)
limits = double(options.BinLimits);
if ~isempty(limits)
    x = x(x >= limits(1) & x <= limits(2));
    [low, high] = deal(limits(1), limits(2));
elseif isempty(x)
    [low, high] = deal(0.5);
else
    [low, high] = bounds(x(:));
end
count = double(options.NumBins);
width = double(options.BinWidth);
if any([count, width] <= 0) || any(count ~= fix(count)) || low > high
    error('MATLAB:histcounts:InvalidBins', ...
          'histcounts: the number and width of bins must be positive, and the limits rise');
end
method = match_word('histcounts', options.BinMethod, ...
                    {'auto', 'scott', 'fd', 'integers', 'sturges', 'sqrt'});
is_whole = strcmp(method, 'integers') || ...
    (strcmp(method, 'auto') && ~isempty(x) && high - low <= 50 && all(x == round(x)));
if ~isempty(width)
    first = low;
    if isempty(limits)
        first = min(width * floor(low / width), low);
    end
    edges = first + (0:max(1, ceil((high - first) / width))) * width;
elseif isempty(count) && is_whole && isempty(limits)
    edges = round(low) - 0.5:round(high) + 0.5;
elseif isempty(count) && is_whole
    edges = [low, floor(low + 0.5) + 0.5:ceil(high - 0.5) - 0.5, high];
elseif low == high
    count = max([count, 1]);
    edges = ceil(2 * (low - count / 2) - 0.5) / 2 + (0:count);
elseif ~isempty(limits)
    if isempty(count)
        count = ceil((high - low) / rule_width(x(:), high - low, method));
    end
    edges = linspace(low, high, count + 1);
elseif isempty(count)
    edges = round_edges(low, high, rule_width(x(:), high - low, method));
else
    edges = counted_edges(low, high, count);
end
edges(end) = max(edges(end), high);
if ~isempty(limits)
    edges(end) = high;
end
end

function width = rule_width(x, span, method)
n = max(numel(x), 1);
switch method
    case 'fd'
        width = 2 * max(iqr(x), span / 10) / n ^ (1 / 3);
    case 'sturges'
        width = span / ceil(log2(n) + 1);
    case 'sqrt'
        width = span / ceil(sqrt(n));
    otherwise
        width = 3.5 * std(x) / n ^ (1 / 3);
end
if ~(width > 0)
    width = span;
end
width = max(width, span / 65536);
end

function edges = round_edges(low, high, width)
% Multiples of 1, 2, 3 or 5 times a power of ten.
unit = 10 ^ floor(log10(width));
choices = [1, 2, 3, 5, 10];
width = unit * choices(1 + nnz(width / unit >= [1.5, 2.5, 4, 7.5]));
first = min(width * floor(low / width), low);
edges = first + (0:max(1, ceil((high - first) / width))) * width;
end

function edges = counted_edges(low, high, count)
% A round first edge, and the roundest width for which the last bin holds the largest value.
width = (high - low) / count;
unit = 10 ^ floor(log10(width));
width = unit * floor(width / unit);
first = min(width * floor(low / width), low);
least = (high - first) / count;
if count > 1
    unit = 10 ^ floor(log10((high - first) / (count - 1) - least));
end
edges = first + (0:count) * (unit * ceil(least / unit));
end
