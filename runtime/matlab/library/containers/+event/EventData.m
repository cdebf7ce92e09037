classdef EventData < handle
%EVENTDATA What a listener is told. A subclass can add to it.
    properties
        EventName
        Source
    end
end
