classdef Gaussian
    properties
        Mean
        Cov
    end
    properties (Dependent)
        Sigma
    end
    methods
        function g = Gaussian(m, C)
            g.Mean = m(:); g.Cov = (C + C.')/2;
        end
        function s = get.Sigma(g)
            s = sqrt(diag(g.Cov));
        end
        function g = mtimes(a, b)
            K = a.Cov/(a.Cov + b.Cov);
            g = Gaussian(a.Mean + K*(b.Mean - a.Mean), K*b.Cov);
        end
        function disp(g)
            fprintf('  %.3f (%.3f)', [g.Mean g.Sigma]'); fprintf('\n');
        end
    end
end
