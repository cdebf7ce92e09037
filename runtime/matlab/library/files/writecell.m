function writecell(cells, name, varargin)
%WRITECELL Writes a cell array as a delimited text file.
narginchk(2, Inf);
if ~iscell(cells)
    error('MATLAB:writecell:UnsupportedType', 'writecell: the first argument must be a cell array');
end
options = write_options('writecell', name, varargin);
write_text('writecell', options.name, options.mode, cell_rows('writecell', cells, options), options.encoding);
end
