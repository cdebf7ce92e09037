function place = index(text, pattern, which)
%INDEX Where a pattern first or last begins in each text, or 0.
narginchk(2, 3);
wants_last = nargin > 2 && strcmp(validatestring(which, {'first', 'last'}), 'last');
if ischar(text) && size(text, 1) > 1
    text = cellstr(text);
end
found = strfind(text, pattern, 'ForceCellOutput', true);
place = zeros(size(found));
for k = 1:numel(found)
    if ~isempty(found{k})
        place(k) = found{k}(1 + wants_last * (end - 1));
    end
end
end
