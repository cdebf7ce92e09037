function value = ddeget(options, name, value)
%DDEGET One option of dde23, or a default if it is not set.
narginchk(2, 3);
if nargin < 3
    value = [];
end
value = option_value(options, match_word('ddeget', name, fieldnames(ddeset(options))), value);
end
