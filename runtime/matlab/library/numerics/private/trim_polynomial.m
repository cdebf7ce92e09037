function p = trim_polynomial(p)
%TRIM_POLYNOMIAL A row of coefficients without its leading zeros. Zero itself keeps one.
p = p(find([p(1:end - 1) ~= 0, true], 1):end);
end
