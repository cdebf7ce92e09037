function options = ddeset(varargin)
%DDESET Makes or changes the options of dde23.
names = {'AbsTol', 'Events', 'InitialStep', 'InitialY', 'Jumps', 'MaxStep', 'NormControl', ...
         'OutputFcn', 'RelTol', 'Stats'};
options = merge_options('ddeset', names, varargin);
end
