function holds(label, varargin)
% Prints, for each pair of arguments, 1 if they have one size and are equal but for rounding.
fprintf('%s: ', label);
for k = 1:2:numel(varargin)
    [X, Y] = varargin{k:k + 1};
    tolerance = 1e-9 + 1e-4 * (isa(X, 'single') || isa(Y, 'single'));
    fprintf('%d', isequal(size(X), size(Y)) && norm(full(X(:) - Y(:)), 1) <= tolerance * (1 + norm(double(full(Y(:))), 1)));
end
fprintf('\n');
end
