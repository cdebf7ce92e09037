% Names, fractions, encodings and JSON, where Octave differs or lacks the form. The values follow
% MATLAB's documentation.
none = string(missing);
[names, is_new] = matlab.lang.makeUniqueStrings({'a', 'a', 'a_1', 'b'}, 'b');
awkward = [0.1, 1 / 3, 1e-300, 2 ^ 53];
check({
    names, {'a', 'a_2', 'a_1', 'b_1'}
    is_new, logical([0 1 0 1])
    matlab.lang.makeUniqueStrings(["a" "a" "a"], 1), ["a_1" "a" "a"]
    matlab.lang.makeUniqueStrings({'abcde', 'abcdf'}, {}, 4), {'abcd', 'ab_1'}
    matlab.lang.makeValidName(["a b"; "_z"]), ["aB"; "x_z"]
    rat(pi), '3 + 1/(7 + 1/(16))'
    strsplit(strtrim(rats([0.5 pi 1e-20]))), {'1/2', '355/113', '*'}
    unicode2native("a€", 'US-ASCII'), uint8([97 26])
    native2unicode(uint8([226; 130; 172; 255])), char([8364; 65533])
    rmmissing(["a" none]), "a"
    rmmissing([1 2; NaN 4]), [1 2]
    jsonencode(["a" none]), '["a",null]'
    jsonencode(struct('a', [1 2], 'b', []), 'PrettyPrint', true), sprintf('{\n  "a": [\n    1,\n    2\n  ],\n  "b": []\n}')
    jsonencode(containers.Map({'b', 'a'}, {1, 'x'})), '{"a":"x","b":1}'
    jsondecode(jsonencode(awkward)), awkward'
    jsondecode('{"a-b": 1, "a+b": 2}'), struct('a_b', 1, 'a_b_1', 2)
});
refused({@() jsondecode(''), @() jsondecode('[1,]'), @() jsondecode('{"a" 1}'), @() jsondecode('"a'), ...
         @() jsondecode('1 2'), @() jsondecode(repmat('[', 1, 5000)), @() jsonencode(1i), ...
         @() jsonencode(@sin), @() unicode2native('a', 'no such'), ...
         @() matlab.lang.makeValidName('a', 'Prefix', '1')});
