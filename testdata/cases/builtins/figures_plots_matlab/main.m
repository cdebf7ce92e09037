% What each plotting call makes of its data. Octave draws nothing without a display, so the values
% are worked out from MATLAB's documentation. Each line names a check that held.
check = @(name, found, expected) fprintf('%s%s\n', name, repmat(' FAILED', 1, ~isequaln(found, expected)));
points = @(h) get(h, {'XData', 'YData'});

check('a vector', points(plot([5; NaN; 7])), {1:3, [5 NaN 7]});
check('columns', points(plot([1 2; 3 4])), {1:2, [1 3]; 1:2, [2 4]});
check('rows', points(plot(1:3, [1 2 3; 4 5 6])), {1:3, 1:3; 1:3, 4:6});
check('complex', points(plot([1i 2])), {[0 2], [1 0]});
check('integer and sparse', points(plot(int8([1 2]), sparse([0 3]))), {1:2, [0 3]});
check('empty', numel(plot([], [])), 0);
plot([3 3]);
check('constant', ylim, [2 4]);
h = plot(1:2, 'r--o', 1:2, 3:4, '.', 1:2, 5:6, 'LineWidth', 2);
check('line specs', get(h, {'Color', 'LineStyle', 'Marker'}), ...
    {[1 0 0], '--', 'o'; [0 0.447 0.741], 'none', '.'; [0.85 0.325 0.098], '-', 'none'});
for draw = {@semilogx, @semilogy, @loglog}
    draw{1}([2 300], [0.02 3]);
    fprintf('%s %s\n', get(gca, 'XScale'), get(gca, 'YScale'));
end
check('decades', {axis, xticklabels}, {[1 1000 0.01 10], {'10^{0}'; '10^{1}'; '10^{2}'; '10^{3}'}});
check('plot3', {get(plot3(1:2, 3:4, 5:6), 'ZData'), get(gca, 'View')}, {5:6, [-37.5 30]});
check('polarplot', [get(polarplot([0 1], [2 3]), 'RData'), get(polar([0 1], [2 3]), 'ThetaData')], [2 3 0 1]);
check('stem, stairs', [points(stem(2:3)), points(stairs(1:2, 4:5)), get(stem3(1, 2, 3), 'ZData')], {1:2, 2:3, 1:2, 4:5, 3});
check('errorbar', {get(errorbar(1:2, [5 6], [1 2], [3 4]), 'YPositiveDelta'), ylim}, {[3 4], [4 10]});
check('scatter', get(scatter(1:2, 3:4, 9, 'r', 'filled'), {'SizeData', 'CData', 'MarkerFaceColor'}), {9, [1 0 0], 'flat'});
check('scatter3', {get(scatter3(1:2, 1:2, 5:6, [], [7 9]), 'ZData'), clim}, {5:6, [7 9]});
check('quiver', [points(quiver([1 2; 3 4], eye(2))), get(quiver3(0, 0, 0, 1, 2, 3), 'WData')], {[1 2; 1 2], [1 1; 2 2], 3});
check('stacked bars', get(bar([1 2; 3 4], 'stacked'), 'YEndPoints'), {[1 3]; [3 7]});
check('barh', {get(barh([2 4]), 'Horizontal'), xlim}, {'on', [0 4]});
area([1 2; 3 5]);
check('stacked areas', ylim, [0 8]);
hist([1 1 2 3], 1:3);
check('hist', points(get(gca, 'Children')), {1:3, [2 1 1]});
check('histogram', get(histogram([1 1 2 5], [0 2 6], 'Normalization', 'pdf'), 'Values'), [0.25 0.125]);
check('histogram of counts', get(drawbins('BinEdges', 0:2, 'BinCounts', [1 3], 'Normalization', 'cdf'), 'Values'), [0.25 1]);
check('fill', [get(fill([0 1 1], [0 0 1], 'g'), 'FaceColor'), get(fill3([0 1 1], [0 0 1], 1:3, 'b'), 'ZData').'], [0 1 0 1 2 3]);
cla reset
added = [line([0 1], [0 1]), patch([0 2 2], [0 0 3], 'r'), rectangle('Position', [1 1 3 1]), text(1, 1, 'a'), xline(5), yline(-1)];
check('what is added keeps the rest', {numel(get(gca, 'Children')), axis}, {numel(added), [0 5 -1 3]});
trace = animatedline;
addpoints(trace, 1, 2);
addpoints(trace, [3 4], [5 6]);
check('addpoints', points(trace), {[1 3 4], [2 5 6]});
h = fplot(@(x) x^2, [0 2]);
check('fplot', [h.XData([1 end]), h.YData(end), xlim], [0 2 4 0 2]);
spy([0 1; 0 0]);
check('spy', [points(get(gca, 'Children')), get(get(gca, 'XLabel'), 'String')], {2, 1, 'nz = 1'});

Z = [1 2 3; 4 5 9];
imagesc(Z);
bar_of_colours = colorbar;
check('imagesc', {axis, caxis, get(gca, 'YDir'), bar_of_colours.Limits}, {[0.5 3.5 0.5 2.5], [1 9], 'reverse', [1 9]});
check('image', {get(image([0 4], [0 1], Z), 'CDataMapping'), xlim}, {'direct', [-1 5]});
imshow(uint8(Z));
check('imshow', {clim, colormap(gca), get(gca, 'Visible')}, {[0 255], gray(256), 'off'});
check('surf, mesh', [get(surf(Z), {'CData', 'FaceColor'}), get(mesh(Z), 'EdgeColor'), get(surface(Z), 'Type')], {Z, 'flat', 'flat', 'surface'});
check('with contours', [numel(surfc(Z)), numel(meshc(Z))], [2 2]);
check('trisurf', get(trisurf(1:3, [0 1 0], [0 0 1], 1:3), 'Vertices'), [0 0 1; 1 0 2; 0 1 3]);
h = pcolor(Z);
shading interp
check('pcolor', {axis, h.FaceColor, h.EdgeColor}, {[1 3 1 2], 'interp', 'none'});
for draw = {@contour, @contourf, @contour3}
    [C, h] = draw{1}([0 4; 0 4], [1 1]);
    clabel(C, h);
    check(func2str(draw{1}), {C(:, 1), C(1, 2:3), h.ShowText}, {[1; 2], [1.25 1.25], 'on'});
end

wrong = {@() plot(1:3, 1:4), @() plot(ones(2, 2, 2)), @() plot({1}), @() plot(1:2, 'q'), @() scatter(1:2, 1:2, 1:3), ...
    @() surf(1:2, 1:2, Z), @() surf(1:3), @() errorbar(1:3, 1:3, 1:2), @() bar(1:2, 1:3), @() xlim([2 1]), ...
    @() subplot(2, 2, 5), @() plot(1, 'Color', [2 0 0]), @() image(ones(2, 2, 2)), @() fill(1:3, 1:4, 'r')};
refused = 0;
for k = 1:numel(wrong)
    try
        wrong{k}();
    catch
        refused = refused + 1;
    end
end
check('wrong data are errors', refused, numel(wrong));
