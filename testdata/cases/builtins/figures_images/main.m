% Colour maps, conversions of images, contour lines, and files that are written and read back.
show = @(name, value) fprintf('%s %s %s:%s\n', name, class(value), mat2str(size(value)), sprintf(' %.4g', double(value)));

maps = {@gray, @cool, @spring, @summer, @autumn, @winter, @hsv, @white, @lines};
for k = 1:numel(maps)
    show(func2str(maps{k}), maps{k}(5));
    show(func2str(maps{k}), maps{k}(0));
end
show('hot', hot(8));
show('jet', jet(8));

rgb = uint8(reshape(7 * (0:35), 3, 4, 3));
pictures = {rgb, 257 * uint16(rgb), double(rgb) / 255, single(rgb) / 255};
for k = 1:numel(pictures)
    show('rgb2gray', rgb2gray(pictures{k}));
    show('im2double', im2double(pictures{k}(:, 1)));
end
show('im2double', im2double(int16([-32768 0 32767])));
show('im2double', im2double([true false]));
map = [1 0 0; 0 0.2 1; 0.4 0.6 0.8];
show('ind2rgb', ind2rgb([1 2; 3 1], map));
show('ind2rgb', ind2rgb(uint8([0 2]), map));

% The direction and the start of a line are free, so its points are sorted.
Z = [0 0 0 1; 0 4 2 1; 0 1 0 3];
for level = [0.5 1.5 3.5]
    C = contourc([1 2 4 8], [0 1 3], Z, [level level]);
    points = zeros(0, 2);
    while ~isempty(C)
        points = [points; C(:, 2:C(2, 1) + 1).'];
        C(:, 1:C(2, 1) + 1) = [];
    end
    show('contourc', unique(round(points * 1e6) / 1e6, 'rows'));
end

files = {'png', rgb; 'png', rgb(:, :, 2); 'png', 251 * uint16(rgb); 'png', 251 * uint16(rgb(:, :, 1)); ...
    'png', rgb(:, :, 1) > 30; 'ppm', rgb; 'ppm', 251 * uint16(rgb)};
for k = 1:size(files, 1)
    name = [tempname '.' files{k, 1}];
    imwrite(files{k, 2}, name);
    show(files{k, 1}, imread(name));
    delete(name);
end
name = [tempname '.png'];
imwrite(uint8([0 1; 2 1]), map, name);
[indices, colours] = imread(name);
show('indexed', ind2rgb(indices, colours));
imwrite(rgb, name, 'Alpha', rgb(:, :, 3));
[~, ~, alpha] = imread(name);
show('alpha', alpha);
delete(name);
