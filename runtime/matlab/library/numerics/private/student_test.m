function [rejected, p, interval, t] = student_test(caller, estimate, expected, spread, freedom, ...
                                                   options)
%STUDENT_TEST Tests an estimate, whose standard error is SPREAD, by Alpha, Tail and Dim.
t = (estimate - expected) ./ spread;
tail = match_word(caller, options.Tail, {'both', 'right', 'left'});
reach = spread .* tinv(1 - options.Alpha / (1 + strcmp(tail, 'both')), freedom);
[low, high] = deal(estimate - reach, estimate + reach);
switch tail
    case 'both'
        p = 2 * tcdf(-abs(t), freedom);
    case 'right'
        [p, high] = deal(tcdf(-t, freedom), Inf(size(t)));
    case 'left'
        [p, low] = deal(tcdf(t, freedom), -Inf(size(t)));
end
interval = cat(options.Dim, low, high);
rejected = double(p <= options.Alpha);
rejected(isnan(p)) = NaN;
end
