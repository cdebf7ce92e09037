function rho = spearman(x, varargin)
%SPEARMAN Spearman's rank correlation, by Octave's name.
narginchk(1, 2);
rho = corr(x, varargin{:}, 'Type', 'Spearman');
end
