function C = each(operation, varargin)
%EACH Applies an element-wise function to the local parts. Other operands must be scalars.
for k = 1:numel(varargin)
    if isa(varargin{k}, 'blocks')
        C = varargin{k};
        varargin{k} = C.local;
    elseif ~isscalar(varargin{k})
        error('blocks:operand', 'An operand that is not distributed must be a scalar.');
    end
end
C.local = operation(varargin{:});
