function mustBeFolder(names)
%MUSTBEFOLDER Require the names of folders.
narginchk(1, 1);
assert(all(isfolder(names), 'all'), 'MATLAB:validators:mustBeFolder', ...
       'Value must name a folder that exists.');
end
