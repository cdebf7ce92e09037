function tf = istimetable(value)
%ISTIMETABLE True for the class timetable, which only a program's own files can define.
narginchk(1, 1);
tf = isa(value, 'timetable');
end
