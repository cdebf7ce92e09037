function spy = subsasgn(spy, s, value)
report(s);
fprintf('gets %s\n', mat2str(value));
