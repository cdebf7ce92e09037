function mustBeFloat(value)
%MUSTBEFLOAT Require double or single.
narginchk(1, 1);
assert(isfloat(value), 'MATLAB:validators:mustBeFloat', 'Value must be a floating-point array.');
end
