function count = count_calls()
persistent calls
if isempty(calls), calls = 0; end
calls = calls + 1;
count = calls;
