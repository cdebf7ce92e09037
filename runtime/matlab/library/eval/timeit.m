function seconds = timeit(f, outputs)
%TIMEIT The median time of a call of a function that takes no arguments.
narginchk(1, 2);
if ~isa(f, 'function_handle')
    error('MATLAB:timeit:InvalidFunction', 'timeit: the first argument must be a function handle');
end
if nargin < 2
    outputs = 0;
end
time_calls(f, outputs, 1);
calls = 1;
rough = time_calls(f, outputs, calls);
while rough < 1e-3
    calls = 4 * calls;
    rough = time_calls(f, outputs, calls);
end
times = zeros(1, max(3, min(11, floor(15 / rough))));
for k = 1:numel(times)
    times(k) = time_calls(f, outputs, calls);
end
seconds = median(times) / calls;
end

function seconds = time_calls(f, outputs, calls)
results = cell(1, outputs);
start = tic;
for k = 1:calls
    [results{1:outputs}] = f();
end
seconds = toc(start);
end
