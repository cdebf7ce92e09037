% Values of every class and size go to rank 1 and come back equal.
MPI_Init;
comm = MPI_COMM_WORLD;
if MPI_Comm_rank(comm) == 1
  while true
    value = MPI_Recv(0, 1, comm);
    MPI_Send(0, 1, comm, value);
    if ischar(value) && strcmp(value, 'stop'), exit; end
  end
end
% Sizes on both sides of what fits in a frame.
classes = {'double', 'single', 'int8', 'uint8', 'int16', 'uint16', 'int32', 'uint32', 'int64', ...
           'uint64', 'logical', 'char'};
good = 0;
for k = 1:numel(classes)
  for n = [0 1 447 448 449 1792 1793 3584 3585 50000]
    good = good + survives(cast(mod(1:n, 120), classes{k}), comm);
  end
end
for n = 3380:3620
  good = good + survives({uint8(1:400), zeros(1, n, 'uint8')}, comm);
end
disp(good);
nested = 1;
for k = 1:200, nested = {nested}; end
many = cell(1, 300);
for k = 1:300, many{k} = k * ones(k, 3); end
records = struct('id', num2cell(1:5000), 'name', 'x');
others = {reshape(1:6000, 10, 20, 30) * 1i, single([NaN -Inf]), intmax('int64'), zeros(0, 3, 2), ...
          cell(2, 0), struct('a', {}), struct(), 'grün €', "a string", ["a" ""; missing "c"], strings(0, 2), nested, many, records};
for k = 1:numel(others), fprintf('%d', survives(others{k}, comm)); end
fprintf('\n');

lookup = 1:1000; shift = @(x) x + lookup(end);
handles = round_trip({@sqrt, @triple, @(x) 2 * shift(x)}, comm);
fprintf('%d %d %d %s\n', handles{1}(16), handles{2}(2), handles{3}(1), func2str(handles{1}));
try
  error('demo:far', 'failed at %d', 7);
catch err
  copy = round_trip(err, comm);
end
try
  rethrow(copy);
catch again
  fprintf('%s %s %s\n', class(copy), again.identifier, again.message);
end
round_trip('stop', comm);
MPI_Finalize;

function back = round_trip(value, comm)
MPI_Send(1, 1, comm, value);
back = MPI_Recv(1, 1, comm);
end

function same = survives(value, comm)
back = round_trip(value, comm);
same = isequaln(back, value) && strcmp(class(back), class(value)) && isequal(size(back), size(value));
end

function y = triple(x)
y = 3 * x;
end
