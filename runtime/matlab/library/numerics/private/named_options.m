function options = named_options(caller, options, pairs)
%NAMED_OPTIONS Sets fields of OPTIONS from names and values. Case and a name's end may be left out.
if mod(numel(pairs), 2) ~= 0
    error(['MATLAB:' caller ':ArgNameValueMismatch'], '%s: every option needs a value', caller);
end
for k = 1:2:numel(pairs)
    options.(match_word(caller, pairs{k}, fieldnames(options))) = pairs{k + 1};
end
end
