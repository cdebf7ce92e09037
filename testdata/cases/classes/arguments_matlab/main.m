% Name-value, repeating and output arguments. Octave 7 has none, so the expected output follows
% MATLAB's documentation of function argument validation.
solve(1);
solve(1, 2, 'Tol', 0.5);
solve(1, 'method', 'fast', Tol=2);
solve(1, 'Me', 'exact', 'Label', 7);
attempt(@() solve());
attempt(@() solve(1, 2, 3));
attempt(@() solve(1, 2, 'Colour', 1));
attempt(@() solve(1, 2, 'Tol', -1));
attempt(@() solve(1, 'Method', 'slow'));
attempt(@() solve(1, 2, 'M', 1));
curves('none');
curves('two', [1; 2], 3, 4, int8(5), 'Width', 2);
attempt(@() curves('odd', 1));
disp(class(halve(3)));
attempt(@() halve(-1));

function attempt(action)
try, action(); disp('no error'); catch err, disp(err.identifier); end
end

function solve(a, b, options)
arguments
    a (1, 1) double
    b (1, 1) double = 10 * a
    options.Tol (1, 1) double {mustBePositive} = 1e-3
    options.Method (1, :) char {mustBeMember(options.Method, {'fast', 'exact'})} = 'exact'
    options.MaxSteps = b + 1
    options.Label
end
fprintf('%d: %g %g %g %s %g %d\n', nargin, a, b, options.Tol, options.Method, options.MaxSteps, ...
        isfield(options, 'Label'));
end

function curves(title, x, y, style)
arguments
    title
end
arguments (Repeating)
    x (1, :) double
    y (1, 1) double
end
arguments
    style.Width = 1
end
fprintf('%s %d %d %g:', title, nargin, numel(x), style.Width);
for k = 1:numel(x), fprintf(' %s %s', mat2str(x{k}), class(y{k})); end
fprintf('\n');
end

function y = halve(x)
arguments (Output)
    y (1, 1) single {mustBeNonnegative}
end
y = x / 2;
return
end
