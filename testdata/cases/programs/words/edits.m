function d = edits(s, t)
%EDITS Levenshtein distance, a row at a time.
row = 0:numel(t);
for c = s
    row = [row(1) + 1, min(row(2:end) + 1, row(1:end-1) + (t ~= c))];
    row = cummin(row - (0:numel(t))) + (0:numel(t));
end
d = row(end);
