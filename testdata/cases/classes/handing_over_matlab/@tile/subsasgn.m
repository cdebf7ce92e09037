function t = subsasgn(t, s, value)
assignin('caller', inputname(1), []);
assignin('caller', [inputname(1) '_changed'], true);
t.local(s.subs{:}) = value;
fprintf('%s %s %s\n', inputname(1), [t.spec.dist], mat2str(t.local));
