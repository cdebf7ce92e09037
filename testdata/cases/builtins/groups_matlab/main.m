% Octave lacks these. Each value is worked out from MATLAB's documentation.
[groups, names] = findgroups({'b', 'a', '', 'b'});
same(groups, [2 1 NaN 2]); same(names, {'a', 'b'});
[groups, first, second] = findgroups([2; 1; 2; 2], ["y"; "x"; "x"; "y"]);
same(groups, [3; 1; 2; 3]); same(first, [1; 2; 2]); same(second, ["x"; "x"; "y"]);
[largest, at] = splitapply(@max, [5; 6; 7; 8], groups);
same([largest, at], [6 1; 7 1; 8 2]);
same(splitapply(@(a, b) {a + b}, [1 2 3], [10 20 30], [1 NaN 1]), {[11 33]});
[counts, names, percent] = groupcounts([3; NaN; 3; NaN; 1]);
same([counts, names, percent], [1 1 20; 2 3 40; 2 NaN 40]);
same(groupsummary([1 2; NaN 4; 5 6], {'a'; 'a'; 'b'}, 'mean'), [1 3; 5 6]);
same(rmoutliers([1 2 3 100]), [1 2 3]); same(rmoutliers([1 2 3 100; 1 2 3 4], 'median', 2), [1 2 3; 1 2 3]);
same(standardizeMissing([1 -99], -99), [1 NaN]); same(standardizeMissing({'NA', 'x'}, 'NA'), {'', 'x'});
same(ismissing([1 -99 NaN], -99), [0 1 0]); same(ismissing([1 -99 NaN], [NaN -99]), [0 1 1]);
same(fillmissing({'', 'a', ''}, 'previous'), {'', 'a', 'a'}); same(fillmissing(["a" missing], 'constant', "z"), ["a" "z"]);
near = exp(-25 / 18);
same(round(smoothdata([0 1 NaN], 'gaussian', 3), 9), round([near, 1, 1 + near] / (1 + near), 9));
same([anymissing([1 NaN]), anymissing("a")], [true false]);
same(topkrows([1 5; NaN 0; 3 1; 3 2], 3), [3 2; 3 1; 1 5]); same(topkrows([1 5; 3 1], 1, 2, 'ascend'), [3 1]);
same([rmse([1 2], [4 5]), mape([1 2], [2 4])], [3 50]);
same(namedargs2cell(struct('a', 1, 'b', 'x')), {'a', 1, 'b', 'x'});
same([height([1 2]), width([1 2])], [1 2]);
same([istable(1), istimetable(1), isdatetime(1), isduration(1), iscategorical(1)], false(1, 5));
[means, samples] = bootstrp(4, @mean, [2 4 6]);
same(means, mean(2 * samples)');
same(sort(accumarray(kmeans([0; 1; 100; 101; 102], 2, 'Replicates', 2), 1)), [2; 3]);

same({im2gray(uint8(7)), im2single(uint8(255)), im2uint16(uint8(1)), imcomplement(int8(5))}, {7, 1, 257, -6});
same(imresize(uint8(magic(4)), 1), magic(4));
same(round(imresize([0 0 0 0 256 0 0 0], [1 4]), 9), [-3 29 111 -9]);
same(imhist(uint8([0 100 255 255]), 3), [1; 1; 2]);
same(graythresh(uint8([10 10 20 20])), 14.5 / 255); same(imbinarize(uint8([10 20])), [false true]);
same(fspecial('laplacian', 0), [0 1 0; 1 -4 1; 0 1 0]); same(fspecial('average', [1 2]), [0.5 0.5]);
bar = waitbar(0, 'working');
waitbar(0.5, bar);
close(bar);
same(ishandle(bar), false);

checks = {@() mustBeA(1, ["char" "double"]), @() mustBeFloat(1), @() mustBeNonmissing(1), ...
          @() mustBeNonzeroLengthText("a"), @() mustBeFolder('.'), @() mustBeA(1, 'char'), ...
          @() mustBeFloat(true), @() mustBeNonmissing(NaN), @() mustBeNonzeroLengthText(""), ...
          @() mustBeFile('.'), @() splitapply(@sum, [1; 2], [1; 3])};
for k = 1:numel(checks)
    try
        checks{k}();
    catch problem
        disp(problem.identifier);
    end
end

function same(found, expected)
if ~isequaln(found, expected)
    disp(found);
end
end
