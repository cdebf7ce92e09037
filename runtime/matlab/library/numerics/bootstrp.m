function [statistics, samples] = bootstrp(count, f, varargin)
%BOOTSTRP A row of statistics for each resampling of the rows of the data.
narginchk(3, Inf);
is_row = cellfun(@isrow, varargin) & ~cellfun(@ischar, varargin);
varargin(is_row) = cellfun(@transpose, varargin(is_row), 'UniformOutput', false);
is_data = cellfun('size', varargin, 1) > 1;
heights = unique(cellfun('size', varargin(is_data), 1));
if ~isscalar(heights)
    error('stats:bootstrp:InputSizeMismatch', ...
          'bootstrp: the data must have one number of rows, above 1');
end
samples = randi(heights, heights, count);
statistics = cell(count, 1);
args = varargin;
for k = 1:count * ~isempty(f)
    args(is_data) = cellfun(@(data) data(samples(:, k), :), varargin(is_data), 'UniformOutput', ...
                            false);
    statistics{k} = reshape(feval(f, args{:}), 1, []);
end
statistics = vertcat(statistics{:});
end
