function agree(label, varargin)
% Takes values and what each should be. Prints how many agree in class, size and value, and the rest.
count = 0;
for k = 1:2:numel(varargin)
    [value, wanted] = varargin{k:k + 1};
    if strcmp(class(value), class(wanted)) && isequal(size(value), size(wanted)) && ...
       all(abs(double(value(:)) - double(wanted(:))) < 1e-9 | value(:) == wanted(:) | isnan(value(:)) & isnan(wanted(:)))
        count = count + 1;
    else
        fprintf('%s %d is %s %s\n', label, (k + 1) / 2, class(value), mat2str(value(:, :)));
    end
end
fprintf('%s: %d agree\n', label, count);
end
