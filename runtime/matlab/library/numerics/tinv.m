function t = tinv(p, freedom)
%TINV Quantiles of Student's t.
narginchk(2, 2);
p(p < 0 | p > 1) = NaN;
freedom(freedom <= 0) = NaN;
freedom(freedom > 1e10) = 1e10;
tails = 2 * min(p, 1 - p);
t = sign(p - 0.5) .* sqrt(freedom .* betaincinv(tails, 0.5, freedom / 2, 'upper') ./ ...
                          betaincinv(tails, freedom / 2, 0.5));
end
