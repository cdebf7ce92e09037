function parts = read_dates(texts, layout)
%READ_DATES Rows of year, month, day, hour, minute and second; NaN for a text that does not fit.
layouts = {layout};
if isempty(layout)
    days = {'yyyy-MM-dd'; 'dd-MMM-yyyy'};
    layouts = append(repmat(days, 1, 5), repmat({'', ' HH:mm:ss', '''T''HH:mm:ss', ' HH:mm', ...
                                                 ' HH:mm:ss.S'}, 2, 1));
end
for k = 1:numel(layouts)
    parts = read_all(texts(:), layouts{k});
    if ~all(isnan(parts(:, 1))) || all(strcmp(texts(:), '') | strcmp(texts(:), 'NaT'))
        return
    end
end
error('MATLAB:datetime:ParseErr', ...
      'datetime: cannot read ''%s''; give an InputFormat that fits it', ...
      texts{1});
end

function parts = read_all(texts, layout)
[fields, between, months] = date_fields(layout);
pattern = ['^\s*', regexptranslate('escape', between{1})];
for k = 1:numel(fields)
    if any(fields{k}(1) == 'ea') || strncmp(fields{k}, 'MMM', 3)
        pattern = [pattern, '([a-zA-Z]+)'];
    elseif fields{k}(1) == 'S'
        pattern = [pattern, '(\d+)'];
    else
        pattern = [pattern, sprintf('(\\d{1,%d})', max(2, numel(fields{k})))];
    end
    pattern = [pattern, regexptranslate('escape', between{k + 1})];
end
tokens = regexp(texts, [pattern, '\s*$'], 'tokens', 'once');
parts = NaN(numel(texts), 6);
for row = find(~cellfun(@isempty, tokens)).'
    parts(row, :) = read_one(tokens{row}, fields, months);
end
end

function parts = read_one(tokens, fields, months)
today = clock;
parts = [today(1), 1, 1, 0, 0, 0];
if ~any(ismember([fields{:}], 'yuMd'))
    parts(1:3) = today(1:3);
end
for k = 1:numel(fields)
    if fields{k}(1) == 'S'
        parts(6) = parts(6) + str2double(['0.', tokens{k}]);
    elseif strncmp(fields{k}, 'MMM', 3)
        parts(2) = max([0, find(strncmpi(tokens{k}, months, max(3, numel(tokens{k}))))]);
    elseif any(strcmp(fields{k}, {'yy', 'uu'})) % in the hundred years around today
        parts(1) = today(1) - 50 + mod(str2double(tokens{k}) - today(1) + 50, 100);
    elseif ~any(fields{k}(1) == 'ea')
        places = [1, 1, 2, 3, 4, 4, 5, 6];
        parts(places(fields{k}(1) == 'yuMdHhms')) = str2double(tokens{k});
    end
end
if any(strcmp(fields, 'a'))
    parts(4) = mod(parts(4), 12) + 12 * any(strcmpi(tokens, 'PM'));
end
if any(parts(2:6) < [1, 1, 0, 0, 0] | parts(2:6) >= [13, 32, 24, 60, 60]) || ...
   parts(3) > eomday(parts(1), parts(2))
    parts(:) = NaN;
end
end
