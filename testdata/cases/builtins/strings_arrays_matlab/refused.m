function refused(calls)
% Each of these functions must raise an error.
count = 0;
for k = 1:numel(calls)
    try
        calls{k}();
        fprintf('call %d was accepted\n', k);
    catch
        count = count + 1;
    end
end
fprintf('%d refused\n', count);
end
