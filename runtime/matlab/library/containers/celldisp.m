function celldisp(c, name)
%CELLDISP Shows the contents of each cell.
narginchk(1, 2);
validateattributes(c, {'cell'}, {}, 'celldisp');
if nargin < 2
    name = inputname(1);
end
if isempty(name)
    name = 'ans';
end
place = cell(1, ndims(c) - isvector(c));
for k = 1:numel(c)
    [place{:}] = ind2sub(size(c), k);
    subscripts = sprintf(',%d', place{:});
    label = sprintf('%s{%s}', name, subscripts(2:end));
    if iscell(c{k})
        celldisp(c{k}, label);
    else
        fprintf('%s = \n\n', label);
        disp(c{k});
        fprintf('\n');
    end
end
end
