function tau = kendall(x, varargin)
%KENDALL Kendall's rank correlation, by Octave's name.
narginchk(1, 2);
tau = corr(x, varargin{:}, 'Type', 'Kendall');
end
