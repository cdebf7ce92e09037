% Regular expressions, where Octave differs or lacks the form. The values follow MATLAB's
% documentation: only the outermost parentheses are tokens, and strings give strings.
none = string(missing);
check({
    regexp('abc', 'x'), []
    regexp('abc', 'x', 'match'), {}
    regexp('abc', 'x', 'match', 'once'), ''
    regexp('ab', '\w', 'tokens'), {{'a'}, {'b'}}
    regexprep('b', '(a)?(b)', '$1-$2'), '-b'
    regexp('andrew', '(and(y|rew))', 'tokens'), {{'andrew'}}
    regexp('xb', 'x(a)?(b)', 'tokens', 'once'), {'', 'b'}
    regexp('xb', 'x(a)?(b)', 'tokenExtents', 'once'), [2 1; 2 2]
    regexp('bb', '(a)\1|(b)\1', 'match'), {'bb'}
    regexp('a1 b2', '(?<k>\w)(?<v>\d)', 'names'), struct('k', {'a', 'b'}, 'v', {'1', '2'})
    size(regexp('', '(?<k>\w)', 'names')), [0 0]
    regexp('<b>x</b>', '<(?<tag>\w)>.*</\k<tag>>', 'end'), 8
    regexp('Mr his, Mrs her, Mr her', 'Mr(s)? (?(1)her|his)', 'match'), {'Mr his', 'Mrs her'}
    regexp('a-b.c d', '[\w-.]+', 'match'), {'a-b.c', 'd'}
    regexp('a:b', '[:,:]'), 2
    regexp('ab12 c3 45', '(?<=[a-z]+\d?)\d', 'match'), {'1', '2', '3'}
    regexp('ab 1, 2', '(?<![a-z]+\s*)\d', 'match'), {'2'}
    regexp('AB 1', '(?i)(?<=(ab|c)+ )\d'), 4
    regexp('Größe été', '\w+', 'match'), {'Größe', 'été'}
    regexpi('ÉTÉ', 'été'), 1
    regexp('a', 'a', 'match', 'forceCellOutput'), {{'a'}}
    regexp("a1b22", "\d+", "match"), ["1" "22"]
    regexp("a1b", "\d", "split"), ["a" "b"]
    regexp("a1", "(\w)(\d)", "tokens"), {["a" "1"]}
    regexp("a1", "(?<d>\d)", "names"), struct('d', "1")
    regexp("a", "\d", "match", "once"), none
    regexp(["a1" "b"], "\d"), {2, []}
    regexp(["a1" "b"], "\d", "match", "once"), ["1" none]
    regexprep(["a1"; none], "\d", "#"), ["a#"; none]
    regexprep('abab', 'a', 'x', 2), 'abxb'
    regexprep('ab', '(?<first>a)', '$<first>$0'), 'aab'
    regexprep('abc', 'b', '[$`|$'']'), 'a[a|c]c'
    regexprep('My MY my', 'my', 'your', 'preservecase'), 'Your YOUR your'
    regexprep('one two', '(\<\w)', '${upper($1)}'), 'One Two'
    regexprep('3 and 14', '\d+', '${num2str(2 * str2double($0))}'), '6 and 28'
    regexprep('ab cd', '(\w)(\w)', '${[$2 regexprep($1, ''a'', ''A'')]}'), 'bA dc'
    regexptranslate('escape', ["a.b" "c"]), ["a\.b" "c"]
    regexptranslate('flexible', 'a 12', '\d+'), 'a \d+'
    strsplit("a1b", "\d", "DelimiterType", "RegularExpression"), ["a" "b"]
});
refused({@() regexp(1, 'a'), @() regexp('a', 'a', 'nothing'), @() regexp('a', '(??@f)'), ...
         @() regexp({'a', 'b'}, {'a', 'b', 'c'}), @() regexp('a', '\1'), ...
         @() regexprep('a', {'a', 'b'}, {'a', 'b', 'c'}), @() regexprep('a', 'a', '${upper($0)')});
