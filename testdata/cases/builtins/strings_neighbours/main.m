% Names, fractions, encodings, JSON and Octave's small text functions.
texts = {'a b', '1st', 'for', 'x-y', '', 'ok'};
[names, is_new] = matlab.lang.makeValidName(texts);
disp(shown({names, is_new}));
disp(shown(matlab.lang.makeValidName({'a#', '1'}, 'ReplacementStyle', 'hex', 'Prefix', 'v_')));
disp(matlab.lang.makeValidName('a#b', 'ReplacementStyle', 'delete'));
disp(shown({genvarname('x', {'x', 'x1'}), genvarname({'a', 'a'}), namelengthmax}));
[top, bottom] = rat([pi -0.75; 0 1/3]);
disp(shown({top, bottom}));
[top, bottom] = rat(exp(1), 1e-3);
disp(shown({top, bottom, strtrim(rats(0.75)), strtrim(rats(-2))}));
disp(shown({substr('hello', 2, 3), substr('hello', 4), substr('hello', 2, -1)}));
disp(shown({ostrsplit('a:b;;c', ':;'), ostrsplit('a::b', ':', true), ostrsplit('', ':')}));
disp(shown({index('abab', 'b'), rindex('abab', 'b'), index({'a', 'ba'}, 'b'), cstrcat('a ', 'b')}));
disp(shown({double(do_string_escapes('a\tb\\')), undo_string_escapes(sprintf('a\n"\\'))}));
disp(shown({unicode2native('aé€', 'UTF-8'), unicode2native('é', 'ISO-8859-1')}));
disp(native2unicode([99 97 102 233], 'ISO-8859-1'));

documents = {'[1, 2.5e1, null]', '[[1,2,3],[4,5,6]]', '[[1,2],[3]]', '[true, false]', '["a", ""]', ...
             '[1, "a", null, true]', '{"a b": {"c": []}, "1": "q\"\u0041\/"}', '[{"a":1},{"a":"x"}]', ...
             '[{"a":1},{"b":2}]', ' -0.5 ', '[[1,2]]'};
for k = 1:numel(documents)
    disp(shown(jsondecode(documents{k})));
end
cube = jsondecode('[[[1,2],[3,4]],[[5,6],[7,8]]]');
disp(shown({size(cube), cube(:)'}));
values = {1.5, [1 2; 3 4], [true; false], NaN, [], '', sprintf('a"\n'), ['ab'; 'cd'], {1, 'a', {}}, ...
          struct('a', {1, 2}), struct('s', struct()), int8(-3), cube};
for k = 1:numel(values)
    disp(jsonencode(values{k}));
end
disp(jsonencode([Inf NaN], 'ConvertInfAndNaN', false));
