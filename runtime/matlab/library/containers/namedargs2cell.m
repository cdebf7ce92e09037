function pairs = namedargs2cell(options)
%NAMEDARGS2CELL The fields of a struct as a row of names and values.
narginchk(1, 1);
validateattributes(options, {'struct'}, {'scalar'}, 'namedargs2cell');
pairs = reshape([fieldnames(options), struct2cell(options)].', 1, []);
end
