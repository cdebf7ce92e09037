function value = bvpget(options, name, value)
%BVPGET One option of bvp4c, or a default if it is not set.
narginchk(2, 3);
if nargin < 3
    value = [];
end
value = option_value(options, match_word('bvpget', name, fieldnames(bvpset(options))), value);
end
