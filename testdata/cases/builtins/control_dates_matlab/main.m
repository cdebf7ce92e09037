% Where Octave differs; the values follow from MATLAB's documentation.
disp(datestr(datenum(2000, 3, 1, 15, 45, 17), 14));
disp(datestr(datenum(2000, 3, 1, 0, 45, 17), 16));
disp(datestr(0.5));
disp(datestr('07-Mar-2021 2:05 PM', 31));
disp(datenum(["2000-03-01", "2000-03-02"], "yyyy-mm-dd")');
disp(datestr(datenum(2000, 12, 31, 23, 59, 59.9999)));
for attempt = {@() datenum('2021-02-30'), @() datestr(NaN), @() datestr(1, 32), @() datenum(1:2, 1:3, 1)}
    try, attempt{1}(); catch, disp('refused'); end
end
