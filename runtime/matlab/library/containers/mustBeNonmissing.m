function mustBeNonmissing(value)
%MUSTBENONMISSING Require that nothing is missing.
narginchk(1, 1);
assert(~anymissing(value), 'MATLAB:validators:mustBeNonmissing', ...
       'Value must not have missing data.');
end
