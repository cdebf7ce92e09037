function tf = isdatetime(value)
%ISDATETIME True for the class datetime, which only a program's own files can define.
narginchk(1, 1);
tf = isa(value, 'datetime');
end
