function lambda = multipliers_of(limits, slope, inequalities, equalities)
%MULTIPLIERS_OF Lagrange's multipliers. The bounds take up what the constraints leave of the slope.
slope = slope + limits.A' * inequalities(:) + limits.Aeq' * equalities(:);
lambda = struct('lower', max(slope, 0) .* isfinite(limits.lb), ...
                'upper', max(-slope, 0) .* isfinite(limits.ub), ...
                'eqlin', equalities(:), 'ineqlin', inequalities(:));
end
