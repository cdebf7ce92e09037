% The functions of strings, on chars, cell arrays and string arrays. Octave lacks most of them, so
% the values follow MATLAB's documentation.
none = string(missing);
names = ["Mary Butler"; "Diana Lee"];
[pieces, delimiters] = split("a,b;c", ["," ";"]);
[token, rest] = strtok(["a b" "c"]);
check({
    pieces, ["a"; "b"; "c"]
    delimiters, [","; ";"]
    split(names), ["Mary" "Butler"; "Diana" "Lee"]
    split(names, " ", 1), ["Mary" "Diana"; "Butler" "Lee"]
    split(names'), cat(3, ["Mary" "Diana"], ["Butler" "Lee"])
    split('a,,b', ','), {'a'; ''; 'b'}
    split("ab", ""), [""; "a"; "b"; ""]
    splitlines(sprintf("a\r\nb\n")), ["a"; "b"; ""]
    join(["a" "b"; "c" "d"]), ["a b"; "c d"]
    join(["a" "b"; "c" "d"], "-", 1), ["a-c" "b-d"]
    join(["x" "y" "z"; "a" "b" "c"], [" + " " = "]), ["x + y = z"; "a + b = c"]
    join({'a'; 'b'}, ''), {'ab'}
    join(["a" none]), none
    strjoin(["a" "b"], ", "), "a, b"
    strjoin({'a', 'b', 'c'}, ["-" "+"]), 'a-b+c'
    strsplit("a b"), ["a" "b"]
    [token rest], ["a" "c" " b" ""]
    append('a ', 'b'), 'a b'
    append({'a', 'b'}, '.m'), {'a.m', 'b.m'}
    append(["a"; "b"], {'1', '2'}), ["a1" "a2"; "b1" "b2"]
    strcat(["a" none], ' ', {'b'}), ["a b" none]
    strip(["  a " none]), ["a" none]
    strip('00120', 'left', '0'), '120'
    strip({' a '}, "right"), {' a'}
    strtrim([" a" "b "]), ["a" "b"]
    pad(["a" "bbb"]), ["a  " "bbb"]
    pad('7', 3, 'left', '0'), '007'
    pad({'a'}, 4, 'both'), {' a  '}
    strjust(["a  " " b"], 'right'), ["  a" " b"]
    strjust({'  a'}, 'left'), {'a  '}
    upper(["a" none]), ["A" none]
    lower(["A"; "B"]), ["a"; "b"]
    reverse(["abc" ""]), ["cba" ""]
    reverse('a😀'), '😀a'
    replace('aaa', 'aa', 'b'), 'ba'
    replace(["ab" none], ["a" "b"], ["b" "a"]), ["ba" none]
    replace({'a-b'}, "-", "+"), {'a+b'}
    strrep(["ab" "b"], 'b', 'x'), ["ax" "x"]
    strrep('ab', "b", {'x', 'y'}), ["ax" "ay"]
    erase("a-b_c", ["-" "_"]), "abc"
    count(["aAa" none], "a"), [2 0]
    count('aAa', {'a'}, 'IgnoreCase', true), 3
    matches(["ab" "AB" "a"], "ab", 'IgnoreCase', true), [true true false]
    contains([names; none], ["Lee" "Ann"]), [false; true; false]
    startsWith(names, 'M'), [true; false]
    endsWith({'a.m', 'b.c'}, [".m" ".x"]), [true false]
    strfind(["aba" "c"], "a"), {[1 3], []}
    isspace("a b"), [false true false]
    extractBefore(names, " "), ["Mary"; "Diana"]
    extractBefore(["a.b" "c"], "."), ["a" none]
    extractBefore('abc', 'x'), ''
    extractBefore('abc', 4), 'abc'
    extractAfter(names, [5; 6]), ["Butler"; "Lee"]
    extractAfter({'k=v=w'}, '='), {'v=w'}
    extractBetween("(a)(bc)", "(", ")"), ["a"; "bc"]
    extractBetween('abcd', 2, 3), {'bc'}
    extractBetween("abcd", 1, 4, 'Boundaries', 'exclusive'), "bc"
    extractBetween(["<a>"; "<b>"], "<", ">", 'Boundaries', 'inclusive'), ["<a>"; "<b>"]
    extractBetween("abc", "(", ")"), strings(0, 1)
    insertBefore("a b c", " ", ","), "a, b, c"
    insertAfter('abc', 0, '>'), '>abc'
    insertAfter(["ab" "cd"], ["a" "d"], ["1" "2"]), ["a1b" "cd2"]
    eraseBetween("a(b)c(d)", "(", ")"), "a()c()"
    eraseBetween('abcd', 2, 3), 'ad'
    replaceBetween("a[b]c", "[", "]", "X", 'Boundaries', 'inclusive'), "aXc"
    replaceBetween({'abcd'}, 2, 3, '-'), {'a-d'}
    compose("%.1f", [1 2; 3 4]), ["1.0" "2.0"; "3.0" "4.0"]
    compose('%d:%d', [1 2 3 4]), {'1:2', '3:4'}
    compose("%s=%d", ["a"; "b"], [1; 2]), ["a=1"; "b=2"]
    compose("a\tb"), "a" + char(9) + "b"
});
refused({@() split(["a b" "c"]), @() join(["a" "b"], ["1" "2"]), @() pad("a", -1), ...
         @() strip("a", "ab"), @() extractAfter("a", 2), @() extractBetween("abc", 3, 1), ...
         @() extractBetween(["(a)" "b"], "(", ")"), @() replace("a", ["a" "b"], ["1" "2" "3"]), ...
         @() insertAfter(["a" "b"], "a", ["1" "2" "3"]), @() append("a", 1), @() contains("a", none), ...
         @() compose("%d %d", 1)});
