function r = subsref(p, s)
switch s(1).type
    case '()'
        r = zeros(size(s(1).subs{1}));
        for c = p.c, r = r .* s(1).subs{1} + c; end
    case '{}'
        r = p.c(s(1).subs{1});
    otherwise
        if ~strcmp(s(1).subs, 'c'), error('polynom has no %s', s(1).subs); end
        r = p.c;
end
if numel(s) > 1, r = subsref(r, s(2:end)); end
