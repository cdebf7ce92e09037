%% Clean the field trial's spreadsheet and regress yield on rain and nitrogen
sites = {'North', ' north', 'SOUTH', 'South ', 'East, upper'};
fid = fopen('trial.csv', 'w');
fprintf(fid, 'Plot ID,Site,Date,Rain (mm),Nitrogen,Yield\r\n');
for k = [1:40 7 19]
    rain = 300 + mod(k*73, 211); nitrogen = 20*mod(k, 6);
    yield = num2str(1.5 + 0.006*rain + 0.02*nitrogen + 0.4*sin(k^2) + 30*(k == 23), '%.2f');
    rain = num2str(rain);
    if any(k == [5 31]), rain = ''; elseif k == 12, rain = '-999'; end
    if k == 17, yield = 'NA'; end
    fprintf(fid, '%d,"%s",%s,%s,%g,%s\r\n', k, sites{mod(k, 5) + 1}, datestr(datenum(2019, 4, 3*k), 29), rain, nitrogen, yield);
end
fclose(fid);

%% Import
fid = fopen('trial.csv');
header = strsplit(strtrim(fgets(fid)), ',');
C = textscan(fid, '%d %q %s %f %f %f', 'Delimiter', ',', 'TreatAsEmpty', 'NA', 'EmptyValue', NaN);
fclose(fid);
names = lower(regexprep(header, '\s*\(.*\)|\s', ''));
data = cell2struct(C, names, 2);
data.site = lower(strtrim(data.site));
data.date = datenum(data.date, 'yyyy-mm-dd');
for f = names, fprintf('%-9s %-7s %s\n', f{1}, class(data.(f{1})), mat2str(size(data.(f{1})))); end

%% Duplicates, sentinels, gaps and outliers
[~, first] = unique(data.plotid, 'first');
fprintf('duplicate rows: %s\n', num2str(setdiff(1:numel(data.plotid), first(:)')));
data = structfun(@(c) c(first), data, 'UniformOutput', false);
data.rain(data.rain == -999) = NaN;
gap = isnan(data.rain);
data.rain(gap) = interp1(data.date(~gap), data.rain(~gap), data.date(gap), 'pchip');
fprintf('filled plot %d with %.1f mm\n', [double(data.plotid(gap)) data.rain(gap)].');
q = quantile(data.yield, [0.25 0.5 0.75]);
outlier = abs(data.yield - q(2)) > 3*(q(3) - q(1));
ok = ~(outlier | isnan(data.yield));
fprintf('quartiles %.4f %.4f %.4f, dropped %s\n', q, mat2str(find(~ok)'));
M = [data.rain data.nitrogen data.yield]; M = M(ok, :);
dlmwrite('clean.csv', strjoin(names(4:6), ','), '');
dlmwrite('clean.csv', M, '-append', 'precision', '%.3f');
M = csvread('clean.csv', 1, 0);
imported = importdata('clean.csv');
assert(isequal(imported.data, M) && isequal(imported.colheaders, names(4:6)));

%% Description
stats = {@mean, @std, @min, @median, @max, @skewness, @kurtosis, @iqr};
fprintf('%10s', '', imported.colheaders{:}); fprintf('\n%s\n', repmat('-', 1, 40));
for k = 1:numel(stats)
    fprintf('%10s%10.2f%10.2f%10.2f\n', func2str(stats{k}), feval(stats{k}, M) + 1e-6);
end
[R, P] = corrcoef(M);
fprintf('r = %.3f (p = %.2g) and %.3f (p = %.2g)\n', R(1,3), P(1,3), R(2,3), P(2,3));
[site, ~, g] = unique(data.site(ok));
report = [site, num2cell([accumarray(g, 1), accumarray(g, M(:,3), [], @mean), accumarray(g, M(:,3), [], @max)])]';
fprintf('%-12s n=%2d mean %.3f max %.2f\n', report{:});

%% Regression
y = M(:, end); X = [ones(size(y)) M(:, 1:2)];
[n, p] = size(X);
[b, se, mse] = lscov(X, y);
[Q, ~] = qr(X, 0); leverage = sum(Q.^2, 2);
res = y - X*b; t = b./se;
pval = betainc((n - p)./(n - p + t.^2), (n - p)/2, 0.5);
tcrit = sqrt((n - p)*(1/betaincinv(0.05, (n - p)/2, 0.5) - 1));
labels = [{'(Intercept)'} names(4:5)];
for k = 1:p
    fprintf('%-12s %9.5f +/- %.5f  t=%6.2f  p=%.1e %s\n', labels{k}, b(k), tcrit*se(k), t(k), pval(k), repmat('*', 1, sum(pval(k) < [.05 .01 .001])));
end
[cook, worst] = max(res.^2.*leverage./(p*mse*(1 - leverage).^2));
fprintf('R^2 %.4f, Durbin-Watson %.3f, Cook %.3f at row %d\n', 1 - var(res)/var(y), sum(diff(res).^2)/dot(res, res), cook, worst);
[c, S, mu] = polyfit(M(:,2), y, 2);
[fit, delta] = polyval(c, 50, S, mu);
fprintf('at 50 kg: %.3f +/- %.3f; trend %s\n', fit, delta, sprintf('%.2f ', movmean(y(1:6), 3) + 1e-6));
save('model.mat', 'b', 'labels', '-v7'); model = load('model.mat');
fprintf('saved %s\n', strjoin(sort(fieldnames(model))', ' and '));
delete('trial.csv'); delete('clean.csv'); delete('model.mat');
