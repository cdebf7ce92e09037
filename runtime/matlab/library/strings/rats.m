function text = rats(x, width)
%RATS Numbers as fractions, in columns of text.
narginchk(1, 2);
if nargin < 2
    width = 13;
end
side = floor((width - 1) / 2);
fields = cell(size(x));
for k = 1:numel(x)
    [top, bottom] = rat(x(k), min(10 ^ -side * abs(x(k)), 0.1));
    if bottom > 1
        field = sprintf('%*d/%-*d', width - side, top, side, bottom);
    elseif bottom == 1
        field = sprintf('%*d', width - side + 1, top);
    else
        field = sprintf('%*g', width - side + 1, x(k));
    end
    if numel(field) > width + 1
        field = [blanks(width - side), '*'];
    end
    fields{k} = pad(field, width + 1);
end
text = char(join(fields(:, :), '', 2));
end
