% The program answers as MATLAB R2023a on Linux does, by its documentation, with no desktop.
product = ver('matlab');
fprintf('%s %s %s %s\n', version('-release'), product.Name, product.Version, product.Release);
fprintf('%d', verLessThan('matlab', '9.1'), verLessThan('matlab', '9.14'), verLessThan('matlab', '9.14.1'), ...
    verLessThan('matlab', '23.2'), isempty(ver('Octave')), exist('OCTAVE_VERSION', 'builtin'), isdeployed, usejava('jvm'));
fprintf('\n%s %s\n', computer, computer('arch'));
[~, parent] = system('echo $PPID');
fprintf('%d', str2double(parent) == getpid, nproc >= 1, nproc <= nproc('all'), feature('numcores') == nproc);
maxNumCompThreads(1);
fprintf('%d%d\n', maxNumCompThreads, timeit(@() pause(0.002)) >= 0.002);
profile on, dbstop if error, dbclear all, echo off, beep off, pkg load statistics, mlock, munlock
try, needs_one(); catch failure, disp(failure.message); end

function needs_one(x)
if nargin < 1, print_usage(); end
end
