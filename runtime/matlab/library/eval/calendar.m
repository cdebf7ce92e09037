function days = calendar(year, month)
%CALENDAR The days of a month as six weeks from Sunday, with zeros around them.
if nargin < 2
    if nargin == 0
        year = now;
    end
    [year, month] = datevec(year);
end
if nargout == 0
    error('Isthmus:unsupported', 'calendar: printing is not supported; use its output');
end
days = zeros(7, 6);
days(weekday(datenum(year, month, 1)) + (0:eomday(year, month) - 1)) = 1:eomday(year, month);
days = days.';
end
