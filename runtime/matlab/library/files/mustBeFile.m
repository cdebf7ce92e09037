function mustBeFile(names)
%MUSTBEFILE Require the names of files.
narginchk(1, 1);
assert(all(isfile(names), 'all'), 'MATLAB:validators:mustBeFile', ...
       'Value must name a file that exists.');
end
