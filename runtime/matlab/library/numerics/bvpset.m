function options = bvpset(varargin)
%BVPSET Makes or changes the options of bvp4c.
names = {'AbsTol', 'RelTol', 'SingularTerm', 'FJacobian', 'BCJacobian', 'Stats', 'Nmax', ...
         'Vectorized'};
options = merge_options('bvpset', names, varargin);
end
