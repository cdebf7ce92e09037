function [y, trouble] = sample_row(caller, fun, outer, x)
%SAMPLE_ROW An integrand at a row of points, after the fixed arguments in the cell OUTER.
for k = 1:numel(outer)
    outer{k} = outer{k} + zeros(size(x));
end
y = fun(outer{:}, x);
if numel(y) ~= numel(x)
    error('MATLAB:integral:FxNotSameSizeAsX', ...
          '%s: the function must give one value for each point; use .* ./ .^, or ArrayValued', ...
          caller);
end
y = as_float(reshape(y, 1, []));
trouble = '';
end
