function mustBeNonzeroLengthText(value)
%MUSTBENONZEROLENGTHTEXT Require text that is not empty.
narginchk(1, 1);
mustBeText(value);
assert(~isempty(value) && all(strlength(value) > 0, 'all'), ...
       'MATLAB:validators:mustBeNonzeroLengthText', ...
       'Value must be text with one or more characters.');
end
