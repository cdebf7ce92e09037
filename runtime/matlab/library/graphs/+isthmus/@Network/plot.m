function h = plot(g, varargin)
%PLOT Draws the nodes on a circle or at XData and YData, with their labels if they are few.
turns = 2 * pi * (1:g.count) / g.count;
[x, y] = deal(cos(turns), sin(turns));
for k = mod(numel(varargin), 2) + 1:2:numel(varargin)
  if strcmpi(varargin{k}, 'XData')
    x = varargin{k + 1};
  elseif strcmpi(varargin{k}, 'YData')
    y = varargin{k + 1};
  else
    warning('Isthmus:graph:plotOption', 'plot: ''%s'' has no effect on a graph', varargin{k});
  end
end
[x_path, y_path] = gplot(adjacency(g), [x(:), y(:)]);
drawn = plot([x_path; NaN], [y_path; NaN], 'b-', x, y, 'bo');
if g.count <= 100
  text(x, y, strcat({'  '}, cellstr(string(labels_like(g, 1:g.count, {})))), 'Interpreter', 'none');
end
if nargout > 0
  h = drawn(2);
end
end
