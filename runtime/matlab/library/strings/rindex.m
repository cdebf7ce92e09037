function place = rindex(text, pattern)
%RINDEX Where a pattern last begins in each text, or 0.
narginchk(2, 2);
place = index(text, pattern, 'last');
end
