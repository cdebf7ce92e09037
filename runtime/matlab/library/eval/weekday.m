function [number, name] = weekday(dates, varargin)
%WEEKDAY The day of the week, from 1 for Sunday, and its name.
narginchk(1, 3);
if ~isnumeric(dates)
    dates = datenum(dates);
end
number = mod(floor(double(dates)) - 2, 7) + 1;
if nargout > 1
    form = 'ddd';
    if any(strcmpi(varargin, 'long'))
        form = 'dddd';
    end
    name = datestr(floor(dates(:)), form);
end
end
