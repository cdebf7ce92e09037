function info = imfinfo(name, varargin)
%IMFINFO The size and kind of an image file.
narginchk(1, 2);
[pixels, map] = imread(name, varargin{:});
file = dir(name);
[~, ~, extension] = fileparts(char(name));
kinds = {'grayscale', 'indexed', 'truecolor'};
bits = 8 + 8 * isa(pixels, 'uint16') - 7 * islogical(pixels);
info = struct('Filename', fullfile(file.folder, file.name), 'FileModDate', file.date, ...
              'FileSize', file.bytes, 'Format', strrep(lower(extension(2:end)), 'jpeg', 'jpg'), ...
              'Width', size(pixels, 2), 'Height', size(pixels, 1), 'BitDepth', bits * ...
                  size(pixels, 3), ...
              'ColorType', kinds{size(pixels, 3) + ~isempty(map)}, 'Colormap', map);
end
