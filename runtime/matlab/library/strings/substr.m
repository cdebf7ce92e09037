function part = substr(text, first, count)
%SUBSTR Some chars of a text from a position on; a negative count leaves that many at the end.
narginchk(2, 3);
if nargin < 3
    part = text(first:end);
elseif count < 0
    part = text(first:end + count);
else
    part = text(first:first + count - 1);
end
end
