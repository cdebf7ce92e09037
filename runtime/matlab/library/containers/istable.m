function tf = istable(value)
%ISTABLE True for the class table, which only a program's own files can define.
narginchk(1, 1);
tf = isa(value, 'table');
end
