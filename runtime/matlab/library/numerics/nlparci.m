function intervals = nlparci(beta, residual, varargin)
%NLPARCI Confidence intervals of fitted parameters, from their covariance or the Jacobian.
narginchk(3, 6);
if isnumeric(varargin{1})
    varargin = [{'Jacobian'}, varargin];
    if numel(varargin) == 3
        varargin = [varargin(1:2), {'Alpha'}, varargin(3)];
    end
end
given = named_options('nlparci', struct('Covar', [], 'Jacobian', [], 'Alpha', 0.05), varargin);
residual = residual(~isnan(residual));
freedom = numel(residual) - numel(beta);
variances = diag(given.Covar);
if isempty(variances)
    [~, r] = qr(full(given.Jacobian), 0);
    variances = sum(inv(r) .^ 2, 2) * norm(residual) ^ 2 / freedom;
end
intervals = beta(:) + tinv(1 - given.Alpha / 2, freedom) * sqrt(variances) * [-1, 1];
end
