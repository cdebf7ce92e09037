function day = eomday(year, month)
%EOMDAY The last day of a month.
narginchk(2, 2);
if any(month(:) < 1 | month(:) > 12 | month(:) ~= floor(month(:)))
    error('MATLAB:eomday:invalidMonth', 'eomday: a month must be a whole number from 1 to 12');
end
day = datenum(year, month + 1, 1) - datenum(year, month, 1);
end
