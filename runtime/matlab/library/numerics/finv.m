function x = finv(p, upper_freedom, lower_freedom)
%FINV Quantiles of the F distribution.
narginchk(3, 3);
p(p < 0 | p > 1) = NaN;
x = lower_freedom ./ upper_freedom .* betaincinv(p, upper_freedom / 2, lower_freedom / 2) ./ ...
    betaincinv(p, lower_freedom / 2, upper_freedom / 2, 'upper');
end
