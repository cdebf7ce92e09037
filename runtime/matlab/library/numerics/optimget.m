function value = optimget(options, name, value, ~)
%OPTIMGET One option of the optimisers, or a default if it is not set.
narginchk(2, 4);
if nargin < 3
    value = [];
end
value = option_value(options, match_word('optimget', name, fieldnames(optimset(options))), value);
end
