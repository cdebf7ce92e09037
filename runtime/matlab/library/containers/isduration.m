function tf = isduration(value)
%ISDURATION True for the class duration, which only a program's own files can define.
narginchk(1, 1);
tf = isa(value, 'duration');
end
