function [b, a, gain] = butter(order, band, varargin)
%BUTTER Digital Butterworth filter: its coefficients, or with three outputs zeros, poles and gain.
narginchk(2, 4);
type = filter_band('butter', order, band, varargin);
poles = -exp(1i * pi * (1 - order:2:order - 1).' / (2 * order));
warped = tan(pi * band / 2);
if isscalar(band)
    poles = warped * poles;
    passed = 1 - 2 * strcmp(type, 'high');
    nulls = repmat(-passed, order, 1);
else
    middle = sqrt(prod(warped));
    poles = poles * diff(warped) / 2;
    poles = [poles + sqrt(poles .^ 2 - middle ^ 2); poles - sqrt(poles .^ 2 - middle ^ 2)];
    passed = exp(2i * atan(middle));
    nulls = repelem([1; -1], order);
    if strcmp(type, 'stop')
        [nulls, passed] = deal(repmat([passed; passed'], order, 1), 1);
    end
end
poles = (1 + poles) ./ (1 - poles);
gain = abs(prod(passed - poles) / prod(passed - nulls));
[b, a] = deal(nulls, poles);
if nargout < 3
    [b, a] = deal(gain * real(poly(nulls)), real(poly(poles)));
end
end
