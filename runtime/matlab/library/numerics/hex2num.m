function x = hex2num(text)
%HEX2NUM The doubles whose bits are given in hexadecimal. Missing digits are zeros on the right.
narginchk(1, 1);
text = char(text);
if size(text, 2) > 16
    error('MATLAB:hex2num:InputTooLong', 'hex2num: a number has at most 16 digits');
end
text(:, end + 1:16) = '0';
text(text == ' ') = '0';
x = typecast(bitshift(uint64(hex2dec(text(:, 1:8))), 32) + uint64(hex2dec(text(:, 9:16))), ...
             'double');
end
