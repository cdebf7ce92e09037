function x = swapbytes(x)
%SWAPBYTES Reverses the order of the bytes of each element.
narginchk(1, 1);
if ~isempty(x)
    bytes = flipud(reshape(typecast(x(:), 'uint8'), [], numel(x)));
    x = reshape(typecast(bytes(:), class(x)), size(x));
end
end
