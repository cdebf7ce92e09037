function answer = input(prompt, kind)
%INPUT Reads a line of standard input, as an expression or with 's' as text.
narginchk(1, 2);
if nargin > 1 && ~strcmp(kind, 's')
    error('MATLAB:input:InvalidSecondArgument', 'input: the only option is ''s''');
end
fprintf('%s', strrep(char(prompt), '\n', newline));
answer = fgetl(0);
if ~ischar(answer)
    error('MATLAB:input:noInput', 'input: standard input has ended');
elseif nargin == 1 && all(isspace(answer))
    answer = [];
elseif nargin == 1
    answer = evalin('caller', answer);
end
end
