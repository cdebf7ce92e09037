function text = num2hex(x)
%NUM2HEX The bits of each number in hexadecimal, one to a row.
narginchk(1, 1);
if ~isfloat(x) || ~isreal(x)
    error('MATLAB:num2hex:floatpointInput', ...
          'num2hex: the numbers must be real, and single or double');
end
if isa(x, 'single')
    text = reshape(sprintf('%08x', typecast(x(:), 'uint32')), 8, []).';
else
    text = reshape(sprintf('%016x', typecast(x(:), 'uint64')), 16, []).';
end
text = text(1:numel(x), :);
end
