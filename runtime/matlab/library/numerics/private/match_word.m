function word = match_word(caller, given, words)
%MATCH_WORD The one of WORDS that GIVEN is, or begins, in any letter case.
if ~is_text(given)
    error(['MATLAB:' caller ':InvalidParamName'], ...
          '%s: expected the name of an option, not a %s', ...
          caller, class(given));
end
given = char(given);
matches = strcmpi(given, words);
if ~any(matches)
    matches = strncmpi(given, words, numel(given));
end
if nnz(matches) ~= 1
    error(['MATLAB:' caller ':InvalidParamName'], '%s: ''%s'' is not one of:%s', caller, given, ...
          sprintf(' %s', words{:}));
end
word = words{matches};
end
