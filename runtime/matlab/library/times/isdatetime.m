function tf = isdatetime(value)
%ISDATETIME True for datetimes.
narginchk(1, 1);
tf = isa(value, 'datetime');
end
