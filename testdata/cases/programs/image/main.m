function main
% Count the cells in a synthetic micrograph, without the Image Processing Toolbox.
[X, Y] = meshgrid(1:96, 1:72);
cells = [20 18 9; 50 20 6; 76 30 11; 28 52 12; 62 58 7];
I = 40 + X/4;
for c = cells'
    I = I + 110*(hypot(X - c(1), Y - c(2)) <= c(3) + 0.25);
end
I = uint8(I + mod(X.*Y*7 + X.^2, 17));
I(5:37:end) = 255; I(11:53:end) = 0;
rgb = cat(3, I, I*0.8, 255 - I);
imwrite(rgb, 'cells.png');
rgb = imread('cells.png');
info = imfinfo('cells.png');
delete('cells.png');
fprintf('%dx%dx%d %s, width %d\n', size(rgb), class(rgb), info.Width);
grey = rgb2gray(rgb);
fprintf('grey from %d to %d, mean of im2double %.3f\n', min(grey(:)), max(grey(:)), mean(mean(im2double(grey))));
hsv = rgb2hsv(im2double(rgb));
fprintf('mean hue %.4f, round trip %d\n', mean(reshape(hsv(:,:,1), 1, [])), isequal(uint8(255*hsv2rgb(hsv)), rgb));

I = median3(rgb(:,:,1));
counts = histc(I(:), 0:255);
cdf = cumsum(counts)/numel(I);
lut = uint8(255*cdf);
J = lut(double(I) + 1);
fprintf('equalised: %d levels, std %.2f -> %.2f, mode %d\n', numel(unique(J)), std(double(I(:))), std(double(J(:))), mode(I(:)));
p = counts(counts > 0)/numel(I);
fprintf('entropy %.4f bits\n', -p'*log2(p));

% Otsu
mu = cumsum(counts.*(0:255)')/numel(I);
between = (mu(end)*cdf - mu).^2./(cdf.*(1 - cdf));
between(~isfinite(between)) = 0;
level = round(mean(find(between > max(between)*(1 - 1e-9)))) - 1;
BW = I > level;
BW = dilate(~dilate(~BW));
fprintf('threshold %d, %d pixels set\n', level, nnz(BW));

g = exp(-(-2:2).^2/2); g = g/sum(g);
blurred = conv2(g, g, single(I), 'same');
sobel = [1 2 1]'*[1 0 -1];
Gx = filter2(sobel, blurred, 'valid'); Gy = conv2(blurred, rot90(sobel), 'valid');
[theta, mag] = cart2pol(Gx, Gy);
fprintf('gradient is %s, largest %.1f, %d point up\n', class(mag), max(mag(:)), sum(mag(:) > 200 & abs(rad2deg(theta(:)) - 90) < 22.5));

[L, n] = label(BW);
[r, c, v] = find(L);
area = accumarray(v, 1);
centre = [accumarray(v, c, [], @mean), accumarray(v, r, [], @mean)];
box = accumarray(v, c, [n 1], @(x) {[min(x) max(x)]});
edge = xor(BW, ~dilate(~BW));
for k = 1:n
    hull = convhull(c(v == k), r(v == k));
    x = c(v == k); y = r(v == k);
    fprintf('cell %d: area %3d at (%.1f, %.1f), columns %d-%d, rim %d, hull %.1f\n', k, area(k), centre(k,:), box{k}, ...
        nnz(edge & L == k), polyarea(x(hull), y(hull)));
end

a = deg2rad(30);
turned = interp2(X, Y, double(I), 48 + (X-48)*cos(a) - (Y-36)*sin(a), 36 + (X-48)*sin(a) + (Y-36)*cos(a), 'linear', 0);
fprintf('rotated mean %.2f\n', mean(turned(:)));
planes = arrayfun(@(b) nnz(bitget(I, b)), 1:8);
disp(planes)
small = squeeze(mean(mean(reshape(I, 6, 12, 3, 32), 1), 3));
ramp = ' .:-=+*#%@';
disp([repmat('|', 12, 1), ramp(1 + floor(rescale(small)*9.99)), repmat('|', 12, 1)])
corner = bitand(bitshift(I(1:3, 1:5), -2), 15)
end

function B = median3(A)
P = A([1 1:end end], [1 1:end end]);
stack = zeros([size(A) 9], 'like', A);
for k = 1:9
    [i, j] = ind2sub([3 3], k);
    stack(:,:,k) = P(i:end-3+i, j:end-3+j);
end
B = median(stack, 3);
end

function B = dilate(A)
B = conv2(double(A), [0 1 0; 1 1 1; 0 1 0], 'same') > 0;
end

function [L, n] = label(BW)
L = zeros(size(BW)); n = 0; m = size(BW, 1);
while any(BW(:))
    n = n + 1;
    front = find(BW, 1, 'first');
    while ~isempty(front)
        BW(front) = false; L(front) = n;
        front = unique(front(:) + [-1 1 -m m]);
        front(front < 1 | front > numel(BW)) = [];
        front = front(BW(front));
    end
end
end
