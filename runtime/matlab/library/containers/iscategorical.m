function tf = iscategorical(value)
%ISCATEGORICAL True for the class categorical, which only a program's own files can define.
narginchk(1, 1);
tf = isa(value, 'categorical');
end
