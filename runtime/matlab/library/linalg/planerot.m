function [G, y] = planerot(x)
%PLANEROT The rotation that zeroes the second element of a column of two.
narginchk(1, 1);
if ~isequal(size(x), [2 1])
    error('MATLAB:planerot:InputSizeInvalid', 'planerot: The input must be a column of two elements.');
end
G = eye(2, class(x));
y = x;
if x(2) ~= 0
    y = [norm(x); 0];
    G = [x'; -x(2), x(1)] / y(1);
end
end
