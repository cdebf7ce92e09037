function fun = as_function(fun, extra)
%AS_FUNCTION A handle, from a handle or a name, that appends the arguments in the cell EXTRA.
if is_text(fun)
    fun = str2func(char(fun));
elseif isnumeric(fun) || iscell(fun) || isstruct(fun)
    error('MATLAB:fcnchk:invalidFunctionSpecifier', 'Expected a function, not a %s.', class(fun));
end
if ~isempty(extra)
    fun = @(varargin) fun(varargin{:}, extra{:});
end
end
