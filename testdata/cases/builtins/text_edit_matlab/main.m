% Strings and Unicode, which Octave lacks; the expected output follows MATLAB's documentation.
show = @(s) fprintf('%s [%s]\n', class(s), s);
truth = @(x) disp(mat2str(x));
s = "text"
c = {"a", ""}
disp(s)
show("a" + "b" + 'c' + 1 + true);
show(2.5 + "x" + pi + int8(-3));
show(string('abc'));
show(string({'abc'}));
show(string(1e6));
show(string(''));
show(char("abc"));
show(sprintf("%s-%d\t", "a", 1));
show(sprintf('%5s', "a"));
show(num2str("12"));
show(mat2str("say ""hi"""));
show(upper("abc"));
show(strtrim("  a "));
show(strrep("banana", 'an', "_"));
show(strcat("a ", 'b ', "c"));
show(strjoin({'a', 'b'}, ", "));
[token, rest] = strtok("one two");
show(token); show(rest);
disp(class(cellstr("a")));
truth(["a" == "a", "a" == 'ab', "a" ~= "b", "a" < "ab", "b" <= "a", "b" > 'B', "" >= ""]);
truth("a" == {'a', 'b'});
truth([strcmp("a", 'a'), strcmp("", blanks(0)), strcmpi("A", "a"), strncmp("abc", "abd", 2)]);
truth([strncmp('ab', 'ab', 5), strncmp('a', 'b', 0)]);
truth([strlength("four"), strlength(''), strlength({'a', 'bc'}), str2double("2.5")]);
truth([contains("haystack", "st"), contains('abc', 'B'), contains('abc', ''), ...
       contains('abc', 'B', 'IgnoreCase', true), startsWith("abc", "ab"), endsWith("c", "abc")]);
truth(contains({'one', 'two'; 'three', ''}, {'w', 'ee'}));
truth(strfind("abab", "b"));
truth(size(strfind('abc', 'x')));
disp(class(strfind('a', 'a', 'ForceCellOutput', true)));
disp(strjoin(strrep({'ab', 'cd'}, {'a', 'd'}, {'1', '2'})));
show(upper('éαж'));
show(lower('ÉΑЖ'));
truth([isletter('é€'), isspace(char([160 8195])), strcmpi('É', 'é')]);
truth([strlength('né'), numel(strtrim(char([8195 97 160])))]);
truth(isspace([32 9]));
refused = {@() cellstr(5), @() cellstr({1}), @() upper({1}), ...
           @() "a" - 1, @() "1" == 1, @() strcmp({'a', 'b'}, {'a', 'b', 'c'})};
for k = 1:numel(refused)
    try, refused{k}(); disp('accepted'); catch e, disp(e.identifier); end
end
