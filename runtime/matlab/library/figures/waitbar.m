classdef waitbar < handle
%WAITBAR A progress bar that shows nothing, as there is no screen.
    methods
        function self = waitbar(~, varargin)
        end
        function close(self, varargin)
            delete(self);
        end
        function set(~, varargin)
        end
        function tf = ishandle(self)
            tf = isvalid(self);
        end
    end
end
