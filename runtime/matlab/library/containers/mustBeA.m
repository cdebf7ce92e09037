function mustBeA(value, classes)
%MUSTBEA Require one of these classes.
narginchk(2, 2);
classes = cellstr(classes);
if ~any(cellfun(@(name) isa(value, name), classes))
    error('MATLAB:validators:mustBeA', 'Value must be of one of these classes: %s.', ...
          strjoin(classes, ', '));
end
end
