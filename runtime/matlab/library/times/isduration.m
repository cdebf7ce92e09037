function tf = isduration(value)
%ISDURATION True for durations.
narginchk(1, 1);
tf = isa(value, 'duration');
end
