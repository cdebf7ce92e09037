function products = ver(name)
%VER The product whose meaning is followed. There are no toolboxes.
number = sscanf(version, '%d.%d');
found = struct('Name', 'MATLAB', 'Version', sprintf('%d.%d', number(1), number(2)), ...
    'Release', ['(R' version('-release') ')'], 'Date', datestr(version('-date'), 1));
if nargin > 0 && ~strcmpi(name, 'matlab')
    found(1) = [];
end
if nargout > 0
    products = found;
else
    fprintf('%s, which follows MATLAB %s\n', version('-description'), version);
end
end
