classdef listener < handle
%LISTENER A callback for an event, as addlistener makes it.
    properties
        EventName
        Callback
        Enabled = true
        Recursive = false
    end
    properties (Hidden)
        is_running = false
    end
    methods
        function self = listener(varargin)
            if nargin > 0
                error('Isthmus:unsupported', 'event.listener: use addlistener');
            end
        end
    end
end
