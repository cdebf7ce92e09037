% Octave has no datetime. The values follow MATLAB's documentation and the calendar.
t = datetime({'2024-02-28 23:30:00', '2024-02-28 06:00:05', '2024-02-30 00:00:00', '2024-03-01 12:00:00'});
fprintf('%d', isnat(t)); fprintf('\n');
t(isnat(t)) = [];
t = sort(t) + hours(1);
fprintf('%s\n', t, diff(t), max(t) - min(t), unique(dateshift(t, 'start', 'day')));
t.Format = 'eee d MMMM yy, hh:mm a';
for each = t(2:end)
    disp("at " + each);
end
fprintf('%g ', t.Day, t(1).Second, hour(t), t > '2024-02-29', minutes(t(3) - t(2)), weekday(t(1))); fprintf('\n');
stamp = datetime("27/Feb/2024T22:25:49.250", InputFormat="dd/MMM/yyyy'T'HH:mm:ss.SSS");
fprintf('%s %.2f %s\n', string(stamp, 'yyyyMMdd_HHmmss.SS'), posixtime(stamp), datestr(stamp, 29));
fprintf('%s, ', datetime(2023, 12, 31):days(30):datetime(2024, 3, 1), datetime(738000.5, 'ConvertFrom', 'datenum'), NaT);
fprintf('\n');
fprintf('%s, ', seconds(90), 2 * days(0.5), sum(minutes([1 2.5])), duration(1, 2, 3) / 3, -duration([0 1 1.5], 'Format', 'mm:ss.SS'));
fprintf('%g %g %d\n', milliseconds(seconds(2)), hours(3) / minutes(30), datetime('now') >= datetime('today'));
later(3) = stamp;
fprintf('%d', isnat(later), isdatetime(later), isduration(later)); fprintf('\n');
later(2, 2) = '2001-02-03';
fprintf('%d ', isnat(later), year(later(4)), month(later(4)), day(later(4)), minute(stamp), isbetween(stamp, t(1) - 1, t(1))); fprintf('\n');
