function ranks = tiedrank(x)
%TIEDRANK Ranks from 1 up. Equal values share their mean rank.
narginchk(1, 1);
[lanes, restore] = as_columns(x, []);
ranks = NaN(size(lanes));
for k = 1:size(lanes, 2)
    known = ~isnan(lanes(:, k));
    [~, ~, groups] = unique(lanes(known, k));
    counts = accumarray(groups, 1);
    middles = cumsum(counts) - (counts - 1) / 2;
    ranks(known, k) = middles(groups);
end
ranks = restore(ranks);
end
