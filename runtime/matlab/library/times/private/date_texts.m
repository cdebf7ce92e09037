function texts = date_texts(parts, layout)
%DATE_TEXTS A text for each row of year, month, day, hour, minute and second.
[fields, between, months] = date_fields(layout);
texts = repmat({'NaT'}, size(parts, 1), 1);
for row = find(all(isfinite(parts), 2)).'
    texts{row} = between{1};
    for k = 1:numel(fields)
        texts{row} = [texts{row}, spelt(fields{k}, parts(row, :), months), between{k + 1}];
    end
end
end

function text = spelt(field, parts, months)
count = numel(field);
if field(1) == 'e'
    [~, text] = weekday(datenum(parts(1:3)), 'long');
elseif field(1) == 'M' && count > 2
    text = months{parts(2)};
elseif field(1) == 'a'
    text = [char('A' + ('P' - 'A') * (parts(4) >= 12)), 'M'];
elseif field(1) == 'S'
    text = sprintf('%06d000', min(round(mod(parts(6), 1) * 1e6), 999999));
    text = text(1:count);
else
    year = mod(parts(1), 100 * (count == 2));
    numbers = [year, year, parts(2:4), mod(parts(4) - 1, 12) + 1, fix(parts(5:6))];
    text = sprintf('%0*d', count, numbers(field(1) == 'yuMdHhms'));
end
if any(strcmp(field, {'eee', 'MMM'}))
    text = text(1:3);
end
end
