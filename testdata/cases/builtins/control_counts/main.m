% narginchk, nargoutchk and nargchk, called directly and through handles.
1;
function r = two_or_three(a, b, c, d)
narginchk(2, 3);
r = a + b;
end
function [a, b] = one_output(varargin)
narginchk(1, Inf)
nargoutchk(1, 1);
a = nargin; b = 0;
end
function r = old_style(a, b)
error(nargchk(2, 2, nargin, 'struct'));
r = a * b;
end
function attempt(f)
try
    fprintf('%d\n', f());
catch e
    disp(kind_of(lower(e.message)));
end
end
function kind = kind_of(message)
kind = 'too few';
if numel(strrep(message, 'too many', '')) < numel(message), kind = 'too many'; end
end
disp(two_or_three(1, 2))
attempt(@() two_or_three(1));
attempt(@() two_or_three(1, 2, 3));
attempt(@() two_or_three(1, 2, 3, 4));
attempt(@() one_output());
attempt(@() one_output(1, 2, 3));
attempt(@() old_style(2, 3));
attempt(@() old_style(2));
try, [a, b] = one_output(1); catch, disp('two outputs refused'); end
try, one_output(1); catch, disp('no output refused'); end
disp([isempty(nargchk(1, 2, 2)), isempty(nargchk(1, 2, 3)), isempty(nargoutchk(1, 2, 0))])
