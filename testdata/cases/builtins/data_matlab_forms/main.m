% Forms that Octave 7 lacks or gives another meaning. Each right side is worked out from MATLAB's
% documented behaviour, and not printed by Octave.
A = [1 NaN 3; 4 5 NaN]; T = reshape(1:12, 2, 3, 2); M = [2 1; 1 5; 2 0];
same('all', sum(T, 'all'), 78, max(T, [], 'all'), 12, mean(T, 'all'), 6.5, median(T, 'all'), 6.5, all(T, 'all'), true);
same('several dimensions', sum(T, [1 3]), [18 26 34], max(T, [], [2 3]), [11; 12], any(T > 8, [1 2]), cat(3, false, true));
same('several more', var(T, 1, [1 2]), cat(3, 35, 35) / 12, prod([1 2; 3 4], [1 2]), 24, mode([1 2; 2 3], 'all'), 2);
same('omitnan', sum(A, 'omitnan'), [5 5 3], prod(A, 2, 'omitnan'), [3; 20], mean(A, 2, 'omitnan'), [2; 4.5]);
same('omitnan more', median(A, 'omitnan'), [2.5 5 3], var(A, 0, 2, 'omitnan'), [2; 0.5], cumsum([1 NaN 2], 'omitnan'), [1 1 3]);
same('only NaN', sum(NaN, 'omitnan'), 0, mean(NaN, 'omitnan'), NaN, std(NaN, 'omitnan'), NaN);
[m, at] = max(A, [], 2, 'includenan');
same('includenan', m, [NaN; NaN], at, [2; 3], min([1 NaN], 0, 'includenan'), [0 NaN], cummax([1 NaN 2], 'includenan'), [1 NaN NaN]);
[~, along] = max(A, [], 2, 'linear'); [~, whole] = min(-T, [], 'all'); [~, pages] = max(T, [], [1 3], 'linear');
same('linear', along, [5; 4], whole, 12, pages, [8 10 12]);
same('reverse', cumsum(1:3, 'reverse'), [6 5 3], cumprod(M, 2, 'reverse'), [2 1; 5 5; 0 0], cummin([1 3 2], 'reverse'), [1 2 2]);
same('integers', cumsum(int8([100 100])), int8([100 127]), mean(int8([1 2])), 1.5, mean(int8([1 2]), 'native'), int8(2));
same('integer medians', median(uint8([255 253])), uint8(254), median(int8([-3 -2])), int8(-3), median(intmax('int64') - [0 2]), intmax('int64') - 1);
same('empty', mean([]), NaN, median([]), NaN, mode([]), NaN, var([]), NaN, mean(zeros(0, 2)), [NaN NaN]);
same('used-up lanes', sum([], 1), zeros(1, 0), diff([1 4; 9 16], 2), 4, unique([]), zeros(0, 1));
[v, m] = var([1 2 6]);
same('variance and mean', v, 7, m, 3);
same('complex ties', max([1 -1 1i]), -1, min([1 -1i]), -1i, max([-3 2], [], 'ComparisonMethod', 'abs'), -3);
same('placement', sort([2 NaN 1], 'MissingPlacement', 'first'), [NaN 1 2], sort([1 NaN 2], 'descend', 'MissingPlacement', 'last'), [2 1 NaN]);
same('comparison', sort([-3 1 2], 'ComparisonMethod', 'abs'), [1 2 -3], sort([2 3i], 'ComparisonMethod', 'real'), [3i 2]);
same('directions', sortrows(M, 'descend'), [2 1; 2 0; 1 5], sortrows(M, [1 2], {'descend', 'ascend'}), [2 0; 2 1; 1 5]);
same('mixed cells', sortrows({'a', 2; 'b', 1}, 2), {'b', 1; 'a', 2});
same('issorted', issorted([3 2 2], 'descend'), true, issorted([1 1], 'strictascend'), false, issorted([3 1], 'monotonic'), true, issorted(M, 2), false);
[~, first, back] = unique([9 2 9 5]); [u, kept, again] = unique([9 2 9 5], 'stable');
same('unique', first, [2; 4; 1], back, [3; 1; 3; 2], u, [9 2 5], kept, [1; 2; 4], again, [1; 2; 1; 3]);
[c, ia, ib] = union([5 5 3], [1 3], 'stable');
same('union', c, [5 3 1], ia, [1; 3], ib, 1, union([], [2 1]), [1; 2], union([1 2], [2; 3]), [1; 2; 3]);
[c, ia, ib] = intersect([7 1 7 4], [4 7 7], 'stable');
same('intersect', c, [7 4], ia, [1; 4], ib, [2; 1], intersect([1 2], [3 4]), zeros(1, 0), setdiff([1 2], [1; 2]), zeros(1, 0));
[~, at] = ismember([7 4], [4 7 7 4]);
same('ismember', at, [2 1], ismember([2.5 300], int8([3 127])), [false false], ismember(intmax('int64') - [0 1], intmax('int64')), [true false]);
same('strings', ismember("b", {'a', 'b'}), true, sum(M, "all"), 11, zeros(1, "int8"), int8(0), isstring("a"), true, size("abc"), [1 1]);
same('like', isreal(zeros(1, 'like', 1i)), false, intmax('like', int8(1)), int8(127), eps('like', single(5)), single(2^-23));
[r, c] = size(T, [3 1]);
same('sizes', [r c], [2 2], size(T, 2, 3), [3 2], sub2ind([2 3], [1 2], 3), [5 6]);
refused = {@() class(struct(), 'name'), @() sum(T, [1 1]), ...
    @() var(int8(1)), @() max(A, A, 2), @() find(A, 0)};
for k = 1:numel(refused)
    try
        refused{k}();
    catch failure
        disp(failure.identifier);
    end
end

function same(label, varargin)
    agree = cellfun(@(a, b) isequaln(a, b) && strcmp(class(a), class(b)), varargin(1:2:end), varargin(2:2:end));
    fprintf('%s:%s\n', label, sprintf(' %d', agree));
end
