classdef KalmanFilter < handle
    properties
        F, Q, H
        R = 1
    end
    properties (SetAccess = protected)
        Belief
        History = struct('x', {}, 'P', {});
        LogLikelihood = 0;
        Updates = uint32(0);
    end
    methods
        function obj = KalmanFilter(belief, varargin)
            obj.Belief = belief;
            for k = 1:2:numel(varargin)
                obj.(varargin{k}) = varargin{k + 1};
            end
        end
        function set.R(obj, R)
            [~, failed] = chol(R);
            if failed, error('KalmanFilter:R', 'R must be positive definite.'); end
            obj.R = R;
        end
        function predict(obj)
            obj.Belief = Gaussian(obj.F*obj.Belief.Mean, obj.F*obj.Belief.Cov*obj.F' + obj.Q);
            obj.History(end + 1) = struct('x', obj.Belief.Mean, 'P', obj.Belief.Cov);
        end
        function update(obj, z)
            [expected, S, C] = obj.observe();
            K = C/S; v = z - expected;
            obj.Belief.Mean = obj.Belief.Mean + K*v;
            obj.Belief.Cov = obj.Belief.Cov - K*S*K';
            obj.History(end).x = obj.Belief.Mean;
            obj.History(end).P = obj.Belief.Cov;
            obj.LogLikelihood = obj.LogLikelihood + KalmanFilter.logpdf(v, S);
            obj.Updates = obj.Updates + 1;
        end
        function x = smooth(obj)
            x = [obj.History.x];
            for k = size(x, 2) - 1:-1:1
                P = obj.History(k).P;
                x(:, k) = x(:, k) + P*obj.F'/(obj.F*P*obj.F' + obj.Q)*(x(:, k + 1) - obj.F*x(:, k));
            end
        end
    end
    methods (Access = protected)
        function [z, S, C] = observe(obj)
            z = obj.H*obj.Belief.Mean; C = obj.Belief.Cov*obj.H'; S = obj.H*C + obj.R;
        end
    end
    methods (Static)
        function l = logpdf(v, S)
            l = -(v'*(S\v) + log(det(2*pi*S)))/2;
        end
    end
end
