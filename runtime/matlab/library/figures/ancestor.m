function h = ancestor(h, type, ~)
%ANCESTOR The nearest graphics object of a type that holds another.
narginchk(2, 3);
while ~isempty(h) && ~any(strcmpi(get(h, 'Type'), type))
    h = get(h, 'Parent');
end
end
