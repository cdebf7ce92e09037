% String arrays as values. Octave has none, so the values follow MATLAB's documentation.
none = string(missing);
grid = ["a" "bb"; "ccc" ""];
grown = "a";
grown(3) = 'c';
grown(end + 1) = 2.5;
edited = grid;
edited{1, 2} = 'xy';
edited{2, 1}(2) = 'X';
edited(:, 3) = {'p'; 'q'};
shrunk = grid;
shrunk(:, 1) = [];
started = [];
started(2) = "b";
numbers = [1 2];
numbers(1) = missing;
seen = strings(1, 0);
for item = ["x" "y" "z"]
    switch item
        case {"x", 'z'}
            seen(end + 1) = item;
    end
end
[sorted, order] = sort(["b" none "B" "a"]);
[distinct, ~, groups] = unique(["b"; "a"; "b"]);
[found, where] = ismember(["b" "z" none], {'a', 'b', ''});
[chars, cells, other] = convertStringsToChars("a", ["b" none], 1);
record = struct('a', 1, 'b', 2);
validateattributes(1, "numeric", ["positive" "scalar"]);
check({
    cellstr(grid), {'a', 'bb'; 'ccc', ''}
    grid(2, :), ["ccc" ""]
    grid(logical([0 1; 1 0])), ["ccc"; "bb"]
    grid{2}, 'ccc'
    {grid{1, :}}, {'a', 'bb'}
    grid', ["a" "ccc"; "bb" ""]
    reshape(grid, 1, 4), ["a" "ccc" "bb" ""]
    repmat("a", 1, 2), ["a" "a"]
    fliplr(grid(1, :)), ["bb" "a"]
    size(cat(3, grid, grid)), [2 2 2]
    grown, ["a" none "c" "2.5"]
    edited, ["a" "xy" "p"; "cXc" "" "q"]
    shrunk, ["bb"; ""]
    started, [none "b"]
    numbers, [NaN 2]
    [1 missing], [1 NaN]
    seen, ["x" "z"]
    cellstr(["a", 'bc', 1, true, {'d'}, [], '']), {'a', 'bc', '1', 'true', 'd', ''}
    string([pi 100 -0.5 1e-5 123456.789 Inf NaN]), ["3.1416" "100" "-0.5" "1e-05" "123456.789" "Inf" none]
    string(1 - 2i), "1-2i"
    string(intmax('uint64')), "18446744073709551615"
    string(['ab'; 'c ']), ["ab"; "c "]
    string({'a', 1; "b", false}), ["a" "1"; "b" "false"]
    string([]), strings(0, 0)
    strings(1, 2), ["" ""]
    "n" + (1:2) + ["a"; "b"], ["n1a" "n2a"; "n1b" "n2b"]
    'a' + ["b" none] + {'c'}, ["abc" none]
    grid == "a", logical([1 0; 0 0])
    ["a" "b"] < ["b"; "a"], logical([1 0; 0 0])
    [none "a"] ~= none, [true true]
    [isequal(none, none), isequal(["a" "b"], {'a', 'b'}), isequal("", ''), isequal("", none)], logical([0 1 1 0])
    ismissing(grown), logical([0 1 0 0])
    [ismissing([1 NaN]), ismissing({'', 'a'}), ismissing('a ')], logical([0 1 1 0 0 1])
    [isstring(grid), isStringScalar(grid), isStringScalar(""), isempty(""), iscellstr(grid)], logical([1 0 1 0 0])
    double(["1.5" "x"; none "2"]), [1.5 NaN; NaN 2]
    str2double(["1e3" ""]), [1000 NaN]
    char(["a"; "bb"]), ['a '; 'bb']
    char(["a" "bb"]), cat(3, 'a ', 'bb')
    strlength([grid(1, :) none]), [1 2 NaN]
    sorted, ["B" "a" "b" none]
    order, [3 4 1 2]
    sort(["a" none "b"], 'descend', 'MissingPlacement', 'last'), ["b" "a" none]
    sortrows(["b" "1"; "a" "2"]), ["a" "2"; "b" "1"]
    sortrows([1 2; 1 3], [1 2], ["ascend" "descend"]), [1 3; 1 2]
    distinct, ["a"; "b"]
    groups, [2; 1; 2]
    unique([none "a" none]), ["a" none none]
    found, logical([1 0 0])
    where, [2 0 0]
    ismember('a', grid), true
    union(["b" "a"], 'c'), ["a" "b" "c"]
    intersect({'a', 'b'}, ["b" "c"]), "b"
    setdiff(["a" "b" "c"], "b"), ["a" "c"]
    strcmp(grid, ''), logical([0 0; 0 1])
    strcmpi({'A', 'b'}, ["a" "c"]), [true false]
    strncmp(["abc" none], "abd", 2), [true false]
    sprintf("%s=%d;", "a", 1), "a=1;"
    sprintf('%s,', grid), 'a,ccc,bb,,'
    sprintf('%s %s|', ["a" "1"; "b" "2"]'), 'a 1|b 2|'
    mat2str(grid), '["a" "bb";"ccc" ""]'
    num2str("abc"), 'abc'
    {chars, cells, other}, {'a', {'b', ''}, 1}
    convertCharsToStrings({'a', 'b'}), ["a" "b"]
    arrayfun(@(s) s + "!", ["a" "b"]), ["a!" "b!"]
    cellfun(@numel, grid), [1 2; 3 0]
    num2cell(["a" "b"]), {"a", "b"}
    isfield(record, ["a" "z"]), [true false]
    rmfield(record, ["a" "b"]), struct()
    cell2struct({1; 2}, ["a" "b"]), record
    validatestring("gr", ["red" "green"]), "green"
});
refused({@() grid + ["a" "b" "c"], @() grid - 1, @() grid == 1, @() char(none), @() grown{2}, ...
         @() ["a" "b"; "c"], @() ["a" record], @() string({[1 2]}), @() sprintf('%s', none), ...
         @() sprintf(grid), @() record.(none), @() ismember(1, grid), @() sum(grid)});
row = ["a" none]
disp(grid)
nothing = strings(0, 2)

% Text that grows in place must leave its earlier copies as they were.
text = '';
joined = "";
column = zeros(0, 1);
for k = 1:3000
    text = [text sprintf('%04d', k)];
    joined = joined + sprintf('%04d', k);
    column = [column; k];
    if k == 2000
        early = text;
        branch = strcat(text, 'left');
        changed = [text 'right'];
        changed(1) = '#';
    end
end
whole = sprintf('%04d', 1:3000);
check({text, whole; joined, string(whole); column, (1:3000)'; early, whole(1:8000)
       branch, sprintf('%sleft', whole(1:8000)); changed, sprintf('#%sright', whole(2:8000))});
