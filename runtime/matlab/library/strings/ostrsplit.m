function pieces = ostrsplit(text, separators, drops_empty)
%OSTRSPLIT Splits a text at each of some chars.
narginchk(2, 3);
if isempty(text)
    pieces = {};
    return
end
pieces = split(text, num2cell(separators), 2);
if nargin > 2 && drops_empty
    pieces = pieces(~cellfun('isempty', pieces));
end
end
