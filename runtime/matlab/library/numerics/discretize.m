function [bins, edges] = discretize(x, edges, varargin)
%DISCRETIZE The bin of each value, or NaN. A bin holds its left edge, and the last one both.
narginchk(2, 5);
if isscalar(edges)
    [~, edges] = histcounts(x, edges);
elseif ~isvector(edges) || ~issorted(edges) || any(isnan(edges))
    error('MATLAB:discretize:InvalidSecondInput', 'discretize: the edges must be a rising vector');
end
labels = 1:numel(edges) - 1;
if ~isempty(varargin) && ~ischar(varargin{1}) && mod(numel(varargin), 2) == 1
    labels = varargin{1};
    varargin(1) = [];
elseif ~isempty(varargin) && strcmpi(varargin{1}, 'categorical')
    error('Isthmus:unsupported', 'discretize: categorical arrays are not supported');
end
if numel(labels) ~= numel(edges) - 1
    error('MATLAB:discretize:ValuesWrongSize', 'discretize: there must be one value for each bin');
end
options = named_options('discretize', struct('IncludedEdge', 'left'), varargin);
if strcmp(match_word('discretize', options.IncludedEdge, {'left', 'right'}), 'left')
    places = bin_of(x, edges);
else
    places = mod(-bin_of(-double(x), -double(flip(edges))), numel(edges));
end
bins = reshape(labels(max(places, 1)), size(x));
if any(places(:) == 0)
    if ~isnumeric(labels)
        error('MATLAB:discretize:UndefinedBins', 'discretize: a value lies outside the edges');
    end
    bins(places == 0) = NaN;
end
end
