function type(name)
%TYPE Shows the text of a file.
narginchk(1, 1);
name = char(name);
if ~isfile(name) && isfile([name '.m'])
    name = [name '.m'];
end
fprintf('%s\n', fileread(name));
end
