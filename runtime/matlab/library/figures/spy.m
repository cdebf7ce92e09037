function spy(S, varargin)
%SPY Plot where a matrix is not zero.
narginchk(1, 3);
[rows, cols] = find(S);
dots = plot(cols(:), rows(:), '.', 'MarkerSize', max(3, min(14, 600 / max(size(S)))));
for k = 1:numel(varargin)
    if isnumeric(varargin{k})
        set(dots, 'MarkerSize', varargin{k});
    else
        marker_size = get(dots, 'MarkerSize');
        delete(dots);
        dots = plot(cols(:), rows(:), varargin{k}, 'LineStyle', 'none', 'MarkerSize', marker_size);
        if strcmp(get(dots, 'Marker'), 'none')
            set(dots, 'Marker', '.');
        end
    end
end
set(gca, 'XLim', [0, size(S, 2) + 1], 'YLim', [0, size(S, 1) + 1], 'YDir', 'reverse', ...
    'PlotBoxAspectRatio', [size(S, 2) + 1, size(S, 1) + 1, 1]);
xlabel(sprintf('nz = %d', numel(rows)));
end
