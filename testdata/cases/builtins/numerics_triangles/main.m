% Triangulation and scattered interpolation.
k = (1:60)'; x = mod(k * 0.754877, 1) + sin(k .^ 2) / 50; y = mod(k * 0.56984, 1) + cos(k .^ 3) / 50;
T = sortrows(sort(delaunay(x, y), 2));
fprintf('%d triangles, digest %d\n', size(T, 1), (1:size(T, 1)) * T * [1; 61; 3721]);
[X, Y] = meshgrid(0:0.1:0.7, 0:0.3:1.5);
G = delaunay([X(:), Y(:)]);
fprintf('%d cover %.6f\n', size(G, 1), sum(polyarea(X(G), Y(G), 2)));
for method = {'linear', 'nearest'}
    fprintf('%.5f ', griddata(x, y, exp(x) .* y, [-1 0.3 0.6], [0.2; 0.7], method{1})); fprintf('\n');
end
[found, weights] = tsearchn([x y], T, [0.5 0.5; 2 2; 0.2 0.8]);
fprintf('%.4f ', found, weights); fprintf('\n');
disp(dsearchn([x y], [0.5 0.5; 2 2])')
[px, py] = gplot([0 1 1; 1 0 0; 1 0 0], [0 0; 1 0; 0 2]);
disp([sum(px(~isnan(px))), sum(py(~isnan(py)))])
