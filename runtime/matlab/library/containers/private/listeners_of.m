function [listeners, property] = listeners_of(source, name)
%LISTENERS_OF A cell row of the living listeners of an event, and the property that holds them.
property = ['_on_' char(name)];
if ~isa(source, 'handle') || ~isprop(source, property)
    error('MATLAB:class:invalidEvent', 'Class %s has no event ''%s''.', class(source), name);
end
listeners = [cell(1, 0), source.(property)];
listeners(~cellfun(@isvalid, listeners)) = [];
end
