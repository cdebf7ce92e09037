function show(label, varargin)
fprintf('%s:', label);
for k = 1:numel(varargin)
    fprintf(' %dx%d', size(varargin{k}, 1), size(varargin{k}(:, :), 2));
    fprintf(' %.5g', round(double(varargin{k}), 9) + 0);
end
fprintf('\n');
end
