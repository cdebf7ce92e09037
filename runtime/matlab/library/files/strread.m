function varargout = strread(text, format, varargin)
%STRREAD Reads columns from text, as textscan does, into one output each.
narginchk(1, Inf);
if nargin < 2
    format = '';
end
styles = struct('matlab', '%', 'shell', '#', 'c', {{'/*', '*/'}}, 'cpp', '//');
for k = find(strcmpi(varargin, 'commentstyle'))
    varargin{k + 1} = styles.(strrep(lower(varargin{k + 1}), '++', 'pp'));
end
first = 1 + (~isempty(varargin) && isnumeric(varargin{1}));
% Integers come as doubles.
format = strrep(strrep(char(format), '%d', '%f'), '%u', '%f');
columns = textscan(text, format, varargin{1:first - 1}, 'EmptyValue', 0, 'ReturnOnError', false, ...
    'CollectOutput', isempty(format) && nargout <= 1, varargin{first:end});
if numel(columns) ~= max(nargout, 1)
    error('MATLAB:dataread:IncorrectNumberOutputs', 'strread: the format has %d fields, for %d outputs', numel(columns), nargout);
end
varargout = cell(size(columns));
for k = 1:numel(columns)
    varargout{k} = columns{k};
    if isinteger(columns{k})
        varargout{k} = double(columns{k});
    end
end
end
