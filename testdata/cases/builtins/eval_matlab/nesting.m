function nesting()
inner();
    function inner()
    end
end
