function z = cplxpair(z, tolerance, dim)
%CPLXPAIR Sorts numbers into conjugate pairs by real part, with the real numbers last.
narginchk(1, 3);
if nargin < 2 || isempty(tolerance)
    tolerance = 100 * eps(class(z));
end
if nargin < 3
    dim = [];
end
[lanes, restore] = as_columns(z, dim);
for k = 1:size(lanes, 2)
    lane = lanes(:, k);
    is_real = abs(imag(lane)) <= tolerance * abs(lane);
    upper = lane(~is_real & imag(lane) > 0);
    lower = lane(~is_real & imag(lane) < 0);
    [~, order] = sortrows([real(upper), -imag(upper)]);
    upper = upper(order);
    if numel(upper) ~= numel(lower) || ~all(any(abs(upper - lower') <= tolerance * abs(upper), 2))
        error('MATLAB:cplxpair:ComplexValuesPaired', 'cplxpair: a complex number has no conjugate');
    end
    lanes(:, k) = [reshape([conj(upper), upper].', [], 1); sort(real(lane(is_real)))];
end
z = restore(lanes);
end
