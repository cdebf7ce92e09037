% Figures, axes and handles. Octave draws nothing without a display, so the values are worked out
% from MATLAB's documentation. Each line names a check that held.
check = @(name, found, expected) fprintf('%s%s\n', name, repmat(' FAILED', 1, ~isequal(found, expected)));

first = figure;
figure(5);
third = figure('Name', 'results', 'Visible', 'off');
check('figures take the lowest free number', [first.Number, third.Number, double(gcf)], [1 2 2]);
check('a number stands for a figure', [get(2, 'Name'), get(5, 'Type')], 'resultsfigure');
close(third);
close 5
check('close', [ishandle([1 2 5]), isvalid(third), ishghandle(first), gcf == first], logical([1 0 0 0 1 1]));

h = plot([1 2 3], [4 5 6; 7 8 9]);
ax = gca;
ax.FontSize = 12;
ax.Title.String = 'heat';
ax.XAxis.Color = 'r';
h(2).YData = [0 1 0];
h(1).YData(2) = 10;
check('fields', {ax.FontSize, get(get(ax, 'Title'), 'String'), ax.XColor}, {12, 'heat', [1 0 0]});
check('arrays', get(h, 'YData'), {[4 10 6]; [0 1 0]});
set(h, 'linewidth', 2);
set(h, {'Tag'}, {'a'; 'b'});
check('set', get(h, {'LineWidth', 'Tag'}), {2, 'a'; 2, 'b'});
check('findobj', [findobj(ax, 'Tag', 'b') == h(2), numel(findobj('Type', 'line')), numel(findall(ax, 'String', 'heat'))], [1 2 1]);
check('children come newest first', ax.Children == h([2 1]), [true; true]);
check('isprop', [isprop(ax, 'XLim'), isprop(ax, 'Nonsense')], [true false]);
delete(h(1));
check('delete', [isgraphics(h).', isgraphics(ax, 'axes'), isgraphics(ax, 'line'), h(2) ~= ax], logical([0 1 1 0 1]));
try
    h(1).Color = 'r';
catch failure
    check('a deleted object', failure.identifier, 'MATLAB:class:InvalidHandle');
end

cla;
hold on
numbers = zeros(1, 2);
objects = gobjects(1, 2);
for k = 1:2
    numbers(k) = plot([k k]);
    objects(k) = plot([k 0]);
    drawnow limitrate
end
set(numbers(2), 'Color', '#00ff00');
key = legend([numbers(2), objects(1)], 'b', 'c', 'Location', 'best');
check('handles as numbers', {class(numbers), get(numbers(2), 'Color'), key.String}, {'double', [0 1 0], {'b', 'c'}});
later(3) = objects(1);
later(1) = numbers(1);
check('an array may have gaps', isgraphics(later), [true false true]);
delete(numbers);
check('delete by number', [ishold, numel(ax.Children)], [1 2]);
hold off
plot(1:3);
check('a new plot resets the axes', {isvalid(key), ax.FontSize, ax.Title.String}, {false, 10, ''});

plot([0.3 9.2], [-12 47]);
check('round limits', {axis, xticks, ax.XLimMode}, {[0 10 -20 50], 0:10, 'auto'});
axis tight
check('axis tight', [xlim ylim], [0.3 9.2 -12 47]);
xlim([-Inf 5]); ylim([1 2]); zlim([3 4]);
yticks([1 1.5]); zticks(3); xticks(1:2);
xticklabels({'a', 'b'}); xtickangle(30); ytickangle(10); xtickformat('%d'); ytickformat('%.2f');
check('ticks', {xticklabels, yticklabels, zticklabels, xtickangle}, {{'a'; 'b'}, {'1.00'; '1.50'}, {'3'}, 30});
axis([0 1 2 3]); axis ij; grid on; box off; daspect([1 2 1]); pbaspect([2 1 1]); view(3);
check('settings', get(ax, {'YLim', 'YDir', 'XGrid', 'Box', 'DataAspectRatio', 'View'}), {[2 3], 'reverse', 'on', 'off', [1 2 1], [-37.5 30]});
labels = [xlabel('x'), ylabel({'a', 'b'}), zlabel(3), title("t", 'FontSize', 20), subtitle('s'), sgtitle('all')];
check('labels', get(labels, 'String').', {'x', {'a'; 'b'}, '3', 't', 's', 'all'});

clf;
top = subplot(2, 1, 1); plot(1:10);
bottom = subplot(212); plot(1:20);
check('subplot finds its axes', subplot(2, 1, 1) == top, true);
linkaxes([top bottom], 'x');
check('linked axes share their limits', xlim(top), [0 20]);
xlim(bottom, [2 3]);
check('and follow each other', xlim(top), [2 3]);
subplot(2, 2, [1 2]);
subplot(2, 2, 3);
check('subplot replaces what it overlaps', isvalid([top bottom]), [true false]);
layout = tiledlayout(2, 2);
tiles = [nexttile, nexttile([2 1]), nexttile];
check('tiles', [layout.GridSize, nexttile(4) == tiles(2), nexttile(3) == tiles(3)], [2 2 1 1]);
inset = axes('Position', [0.1 0.2 0.3 0.4]);
yyaxis left; plot([0 1]); yyaxis right; plot([0 50]);
check('yyaxis', {gca == inset, inset.YAxis(1).Limits, ylim}, {true, [0 1], [0 50]});
polaraxes; rlim([0 2]); rticks([1 2]);
check('polaraxes', {get(gca, 'Type'), rlim, rticks}, {'polaraxes', [0 2], [1 2]});

close all
set(groot, 'DefaultLineLineWidth', 3);
check('defaults', get(plot(1), 'LineWidth'), 3);
check('maps', cellfun(@(map) size(map(), 1), {@parula, @viridis, @turbo, @bone, @copper, @pink}), repmat(256, 1, 6));
check('formulas of maps', {copper(2), bone(1), pink(1).^2 < 0.34}, {[0 0 0; 1 0.7812 0.4975], [1 1 1] / 8, true(1, 3)});
colororder({'r', '#0000ff'});
h = plot(eye(2));
check('colororder, ancestor', {h(2).Color, ancestor(h(1), 'figure') == gcf, isempty(ancestor(gca, 'line'))}, {[0 0 1], true, true});
shg;
refresh;
for cosmetic = {@annotation, @light, @lighting, @camlight, @lightangle, @material, @rotate3d, @zoom, @pan, ...
        @datacursormode, @camproj, @camzoom, @hidden, @alpha, @uistack, @movegui, @orient}
    cosmetic{1}();
end
h = plot(1:2, 'Sparkle', 4);
h.Annotation.LegendInformation.IconDisplayStyle = 'off';
check('an unknown property is kept', h.Sparkle, 4);
