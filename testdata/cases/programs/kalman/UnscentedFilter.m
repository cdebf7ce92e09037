classdef UnscentedFilter < KalmanFilter
    properties (Constant)
        Kappa = 1;
    end
    properties (Access = private)
        Sensor
    end
    methods
        function obj = UnscentedFilter(belief, sensor, varargin)
            obj@KalmanFilter(belief, varargin{:});
            obj.Sensor = sensor;
        end
    end
    methods (Access = protected)
        function [z, S, C] = observe(obj)
            n = numel(obj.Belief.Mean);
            spread = sqrtm((n + obj.Kappa)*obj.Belief.Cov);
            dX = [zeros(n, 1), spread, -spread];
            w = [obj.Kappa, repmat(0.5, 1, 2*n)]/(n + UnscentedFilter.Kappa);
            Z = obj.Sensor(obj.Belief.Mean + dX);
            z = Z*w'; dZ = Z - z;
            S = (dZ.*w)*dZ' + obj.R; C = (dX.*w)*dZ';
        end
    end
end
