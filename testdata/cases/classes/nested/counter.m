function [next, reset] = counter(start)
count = start;
next = @advance;
reset = @restart;
    function value = advance()
        count = count + 1;
        value = count;
    end
    function restart()
        count = start;
    end
end
