function result = layers(scale)
total = 0;
for k = 1:3
    middle(k);
end
result = [total, arrayfun(@(x) weigh(x), 1:2)];
    function middle(n)
        local = 10 * n;
        inner();
        inner();
        total = total + local;
        function inner()
            local = local + weigh(1);
        end
    end
    function y = weigh(x)
        y = scale * x;
    end
end
