function lengths = distances(g, varargin)
%DISTANCES The lengths of the shortest paths from some nodes to others, or between all.
narginchk(1, 5);
options = {};
if nargin > 2 && isequal(strcmpi(varargin{end - 1}, 'Method'), true)
  [options, varargin] = deal(varargin(end - 1:end), varargin(1:end - 2));
end
chosen = {1:g.count, 1:g.count};
for k = find(~strcmp(varargin, 'all'))
  chosen{k} = numbers_of(g, varargin{k});
end
lengths = routes_from(g, chosen{1}, options);
lengths = lengths(:, chosen{2});
end
