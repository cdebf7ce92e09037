function [folder, name, extension] = fileparts(path)
%FILEPARTS The folder, name and extension of a path.
narginchk(1, 1);
if ischar(path)
    [folder, name, extension] = parts_of(path);
    return
elseif ~isstring(path) && ~iscellstr(path)
    error('MATLAB:fileparts:MustBeChar', 'fileparts: the path must be text');
end
[folder, name, extension] = cellfun(@parts_of, cellstr(path), 'UniformOutput', false);
if isstring(path)
    folder = string(folder);
    name = string(name);
    extension = string(extension);
end
end

function [folder, name, extension] = parts_of(path)
folder = '';
name = path;
extension = '';
slash = find(path == '/', 1, 'last');
if ~isempty(slash)
    folder = path(1:max(slash - 1, 1));
    name = path(slash + 1:end);
end
period = find(name == '.', 1, 'last');
if ~isempty(period)
    extension = name(period:end);
    name = name(1:period - 1);
end
if isempty(name)
    name = '';
end
end
