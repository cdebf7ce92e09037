function texts()
s = repmat('abcab ', 1, 3);
for i = 1:7
    fprintf('%d%d%d%d ', strcmp(s(i:i + 1), 'ab'), strcmp(s(i:i + 2), 'ab'), any(s(i) == 'bc'), ...
            all(s(i:i + 1) == 'ca'));
    s(end - 1:end) = s(i:i + 1);
end
fprintf('%s\n', s);
end
