function listing = ls(varargin)
%LS Lists files with the system's ls.
command = 'ls';
for k = 1:nargin
    % Quoted, so that the shell expands only *.
    word = strrep(strrep(char(varargin{k}), '''', '''\'''''), '*', '''*''');
    if strncmp(word, '~/', 2) || strcmp(word, '~')
        command = [command ' ~/''' word(3:end) ''''];
    else
        command = [command ' ''' word ''''];
    end
end
[status, text] = system(command);
if status ~= 0
    error('MATLAB:ls:OSError', '%s', strtrim(text));
elseif nargout > 0
    listing = text;
else
    fprintf('%s', text);
end
end
