classdef Engine < handle
    properties (SetAccess = private)
        Now = 0;
        Fired = 0;
    end
    properties (Access = private)
        Seed
        Agenda = struct('time', {}, 'action', {}, 'args', {});
    end
    properties (Constant)
        Modulus = 2^31 - 1;
    end
    methods
        function obj = Engine(seed)
            validateattributes(seed, {'numeric'}, {'scalar', 'integer', 'positive'});
            obj.Seed = seed;
        end
        function u = draw(obj)
            obj.Seed = mod(16807*obj.Seed, obj.Modulus);
            u = obj.Seed/obj.Modulus;
        end
        function schedule(obj, time, action, varargin)
            if time < obj.Now
                error('sim:past', 'Time %g is in the past', time);
            end
            k = sum([obj.Agenda.time] <= time);
            obj.Agenda = [obj.Agenda(1:k), struct('time', time, 'action', action, 'args', {varargin}), obj.Agenda(k+1:end)];
        end
        function run(obj)
            while ~isempty(obj.Agenda)
                event = obj.Agenda(1);
                obj.Agenda(1) = [];
                obj.Now = event.time;
                obj.Fired = obj.Fired + 1;
                event.action(event.args{:});
            end
        end
    end
    methods (Static)
        function text = clock(minutes)
            text = sprintf('%02d:%02d', 8 + floor(minutes/60), floor(mod(minutes, 60)));
        end
    end
end
