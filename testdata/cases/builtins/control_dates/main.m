% Serial dates, date vectors and their text.
moment = datenum(2021, 3, 7, 14, 5, 9.25);
fprintf('%.8f\n', moment, datenum([2000 2 29; 1900 3 1]), datenum(2020, [1 14], 35), datenum([1 1 1 12 0 0]));
disp(size(datenum(2020, ones(2, 3), 1))); disp(size(datenum(zeros(0, 3))));
days = [60, 61, 366, 367, 693961, 730545.75, 738000.999, moment];
fprintf('%g %g %g %g %g %.3f\n', datevec(days)');
[year, month, day] = datevec([730486 730546; 730851 730852]);
disp([year, month, day]); disp(datevec(NaN));
every = (1:997:900000)';
disp(isequal(datenum(datevec(every)), every));
for form = [0:13, 15, 17:31]
    disp(datestr(moment, form));
end
disp(datestr(moment, 'dddd, dd mmmm yyyy: HH:MM:SS.FFF'));
disp(datestr([moment; 730486])); disp(datestr(730486)); disp(datestr([2010 12 31 23 59 58]));
disp(datestr(datenum(2020, [5 9], 1), 'mmmm'));
disp(datestr('2020-02-03', 1));
for text = {'07-Mar-2021 14:05:09', '03/07/2021', '2021-03-07', '2021-03-07 14:05:09', 'Mar.07,2021'}
    fprintf('%g ', datevec(text{1})); fprintf('\n');
end
disp(datevec({'07.03.21', '31.12.99'}, 'dd.mm.yy', 1950));
disp(datenum(['20210307'; '19991231'], 'yyyymmdd'));
for text = {'no date', '2021-03-07 x'}
    try, datenum(text{1}); catch, disp('refused'); end
end
[number, name] = weekday([738000; 738001]);
disp(number); disp(name);
[number, name] = weekday('25-Dec-2000', 'long');
fprintf('%d %s\n', number, name);
disp(eomday([1900 2000 2023 2024], 2)); disp(eomday(2023, 1:12));
for unit = {'year', 'month', 'day', 'hour', 'minute', 'second'}
    disp(datestr(addtodate(datenum(2020, 3, 31), 11, unit{1}), 31));
end
before = datenum(clock); moment = now; today = datenum(date);
disp([moment >= before - 1e-8, moment - before < 0.01, abs(today - floor(moment)) <= 1]);
