function varargout = textread(name, varargin)
%TEXTREAD Reads columns from a file, as textscan does, into one output each.
narginchk(1, Inf);
[varargout{1:max(nargout, 1)}] = strread(fileread(name), varargin{:});
end
