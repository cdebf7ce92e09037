function p = subsasgn(p, s, value)
if strcmp(s(1).type, '{}')
    p.c(s(1).subs{1}) = value;
elseif numel(s) == 1
    p.c = value;
else
    p.c = subsasgn(p.c, s(2:end), value);
end
