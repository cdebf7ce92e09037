function bits=golomb(x)
% Exponential Golomb code of non-negative integers
[f,e]=log2(x+1);
bits='';
for i=1:length(x), bits=[bits dec2bin(x(i)+1,2*e(i)-1)]; end
