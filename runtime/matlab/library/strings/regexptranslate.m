function pattern = regexptranslate(operation, text, expression)
%REGEXPTRANSLATE A regular expression that matches a text, or a name with wildcards.
narginchk(2, 3);
switch lower(operation)
    case 'escape'
        pattern = regexprep(text, '[][(){}.*+?^$|\\]', '\\$0');
        pattern = replace(pattern, num2cell(sprintf('\a\b\f\n\r\t\v')), ...
                          {'\a', '\b', '\f', '\n', '\r', '\t', '\v'});
    case 'wildcard'
        pattern = replace(regexprep(text, '[][(){}.+^$|\\]', '\\$0'), {'*', '?'}, {'.*', '.'});
    case 'flexible'
        narginchk(3, 3);
        pattern = regexprep(text, expression, regexprep(expression, '[$\\]', '\\$0'));
    otherwise
        error('MATLAB:regexptranslate:invalidOperation', ...
              'regexptranslate: the operation is ''escape'', ''wildcard'' or ''flexible''');
end
end
