function [numerator, denominator] = rat(x, tolerance)
%RAT Fractions near to numbers, or with one output their continued fractions as text.
narginchk(1, 2);
if ~isfloat(x) || ~isreal(x)
    error('Isthmus:unsupported', 'rat: the numbers must be real floats');
end
if nargin < 2
    tolerance = 1e-6 * sum(abs(x(isfinite(x))));
end
numerator = zeros(size(x));
denominator = zeros(size(x));
texts = cell(numel(x), 1);
for k = 1:numel(x)
    [numerator(k), denominator(k), terms] = expand(double(x(k)), tolerance);
    if nargout < 2
        texts{k} = [strjoin(compose('%d', terms), ' + 1/('), repmat(')', 1, numel(terms) - 1)];
    end
end
if nargout < 2
    numerator = char(texts);
end
end

function [top, bottom, terms] = expand(x, tolerance)
% Each term is the nearest whole number, so terms may be negative.
terms = round(x);
if ~isfinite(x)
    top = (x > 0) - (x < 0);
    bottom = 0;
    return
end
fraction = [terms; 1];
earlier = [1; 0];
rest = x - terms;
while rest ~= 0 && abs(x - fraction(1) / fraction(2)) > max(tolerance, eps(x))
    terms(end + 1) = round(1 / rest);
    rest = 1 / rest - terms(end);
    [fraction, earlier] = deal(terms(end) * fraction + earlier, fraction);
end
top = fraction(1) * sign(fraction(2));
bottom = abs(fraction(2));
end
