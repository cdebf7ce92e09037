function scoping()
x = 1; late = 0;
shadow(5);
fprintf('%d %d\n', x, late);
try
    failing();
catch
    fprintf('%d after the error\n', late);
end
[a, b] = pair;
fprintf('%d %d\n', a, b);
    function shadow(x)
        x = x + 1;
        late = x;
        own = 1;
    end
    function failing()
        late = 99;
        fprintf('%d\n', exist('own', 'var'));
        error('stop');
    end
    function [first, second] = pair()
        first = x; second = nargout;
    end
end
