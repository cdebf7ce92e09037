classdef Station < handle
    properties
        Name, Engine, Options, Next
        Queue = {}
        Waits = []
        Busy = 0
    end
    properties (Dependent)
        MeanWait
    end
    methods
        function self = Station(engine, name, varargin)
            p = inputParser;
            p.FunctionName = 'Station';
            p.addRequired('name', @ischar);
            addParameter(p, 'Servers', 1, @(n) isscalar(n) && n > 0);
            addParameter(p, 'Service', @(u) 1, @(f) isa(f, 'function_handle'));
            addParameter(p, 'Order', 'fifo');
            addParameter(p, 'Next', []);
            parse(p, name, varargin{:});
            self.Options = p.Results;
            self.Options.Order = validatestring(p.Results.Order, {'fifo', 'shortest'});
            self.Engine = engine; self.Name = name; self.Next = p.Results.Next;
        end
        function w = get.MeanWait(self)
            w = mean(self.Waits);
        end
        function arrive(self, job)
            job.since = self.Engine.Now;
            job.work = self.Options.Service(self.Engine.draw());
            self.Queue{end+1} = job;
            self.start();
        end
        function finish(self, job)
            self.Busy = self.Busy - 1;
            if ~isempty(self.Next), self.Next.arrive(job); end
            start(self);
        end
        function disp(self)
            fprintf('  %-6s (%s) served %d, mean wait %.2f\n', self.Name, self.Options.Order, numel(self.Waits), self.MeanWait);
        end
    end
    methods (Access = protected)
        function start(self)
            if self.Busy >= self.Options.Servers || isempty(self.Queue), return; end
            k = 1;
            if strcmp(self.Options.Order, 'shortest'), [~, k] = min(cellfun(@(j) j.work, self.Queue)); end
            job = self.Queue{k}; self.Queue(k) = [];
            self.Busy = self.Busy + 1;
            self.Waits(end+1) = self.Engine.Now - job.since;
            self.Engine.schedule(self.Engine.Now + job.work, @(j) self.finish(j), job);
        end
    end
end
