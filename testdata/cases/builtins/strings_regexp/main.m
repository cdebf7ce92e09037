% Regular expressions, where Octave and MATLAB agree.
lines = sprintf('one 1\ntwo 22\nthree 333');
searches = {
    {'hello world', 'o'}
    {'hello world', 'xyz'}
    {'', 'a'}
    {'ab12cd345', '([a-z]+)(\d+)'}
    {'ab12cd345', '(\d+)', 'once'}
    {'x=1', '(?<name>\w)=(?<value>\d)'}
    {'andy ted andrew', 'and(y|rew)|(t)e(d)'}
    {'the theme bathe', '\<the\>'}
    {lines, '^\w+', 'lineanchors'}
    {lines, '\d$', 'lineanchors'}
    {lines, 'o.*'}
    {lines, 'o.*', 'dotexceptnewline'}
    {lines, '(?-s)t.*'}
    {'Ab aB', 'ab', 'ignorecase'}
    {'Ab aB', '(?i)a(?-i)b'}
    {'ab  ab', 'a b # (not a token', 'freespacing'}
    {'OCTAVE', '[VOCT]*', 'emptymatch'}
    {'a,b', 'x*'}
    {'a.b', '[ab]?|\.'}
    {'a -1', '\<-?\d\>'}
    {'aa bb cd', '(\w)\1'}
    {'A-b.c]', '[]\-.]'}
    {'a+b', '\x2B|\o141'}
    {'k=5, j=7', '(?<=k=)(\d)'}
    {'1.5e3 -2', '[-+]?\d+(?:\.\d+)?(?:e\d+)?'}
    {'aaa', 'a{2}|a+?'}
    {'ab1', '[[:alpha:]]+(?=\d)'}
};
for k = 1:numel(searches)
    [first, last, extents, match, tokens, ~, pieces] = regexp(searches{k}{:});
    if ~any(searches{k}{2} == ')') || any(strfind(searches{k}{2}, '(?'))
        [extents, tokens] = deal([]);  % Octave does not take the match for a token
    end
    fprintf('%d: %s\n', k, shown({first, last, extents, match, tokens, pieces}));
end
disp(shown(regexp('x=1', '(?<name>\w)=(?<value>\d)', 'names')));
disp(shown(regexp('b', '(?<v>a)|(?<v>b)', 'names')));
disp(shown(regexp({'a1', 'b'; '22', ''}, '\d', 'match')));
disp(shown(regexp({'a1', 'b'}, '\d', 'match', 'once')));
disp(shown(regexp('a1', {'a', '\d'})));
disp(shown(regexp({'a1', 'b2'}, {'a', '\d'}, 'end')));
[tokens, match] = regexpi('Key:Val', '(k\w+):(V\w+)', 'tokens', 'match');
disp(shown({tokens, match}));

replacements = {
    {'hello', 'l', 'L'}
    {'hello', 'l', 'L', 'once'}
    {'hello', 'x', 'y'}
    {'hello', '.*', ''}
    {'hello', '(h)(e)', '$2$1$2'}
    {'a.b', '\.', '\\'}
    {'a.b', '\.', '\$1'}
    {'a b', ' ', '\t|\n'}
    {'cost', 't', 't$'}
    {'ab', '(a)|(b)', '[$1$2]'}
    {'abc', 'x*', '-', 'emptymatch'}
    {'abc', '^', '-'}
    {'Abc', 'a', 'x', 'ignorecase'}
    {lines, '^t', 'T', 'lineanchors'}
    {{'ab', 'cb'}, 'b', 'x'}
    {'abc', {'a', 'c'}, ''}
    {'abc', {'a', 'b'}, {'b', 'cc'}}
};
for k = 1:numel(replacements)
    fprintf('%d: %s\n', k, shown(regexprep(replacements{k}{:})));
end
disp(regexptranslate('escape', 'a.b*(c)[d]{e}^$|+?\'));
disp(regexptranslate('wildcard', 'run_?.*'));
[pieces, between] = strsplit('a1b22c', '\d', 'DelimiterType', 'RegularExpression');
disp(shown(pieces));
disp(shown(strsplit('a1b22c;d', {'\d', ';'}, 'DelimiterType', 'RegularExpression', 'CollapseDelimiters', false)));

% More patterns than are kept compiled, twice over.
total = 0;
for k = [1:600, 1:600]
    total = total + regexp([blanks(k) sprintf('<%d>', k)], sprintf('<%d>', k));
end
disp(total);
for pattern = {'(a', 'a**{', '[b-a]'}
    try
        regexp('a', pattern{1});
    catch
        fprintf('refused %s\n', pattern{1});
    end
end
