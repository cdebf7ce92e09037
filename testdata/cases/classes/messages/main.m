% Objects in messages. A handle arrives as a copy. The expected output is what was sent.
MPI_Init;
comm = MPI_COMM_WORLD;
if MPI_Comm_rank(comm) == 1
    account = Account('ada', 10);
    account.partner = Account('bo', 1);
    MPI_Send(0, 1, comm, stock('ore', 2, 3), [Particle(1), Particle(2)], {Phase.Gas, account});
    account.deposit(5);
    account.partner.partner = account;
    refusals = {};
    for value = {account, Resource()}
        try, MPI_Send(0, 2, comm, value{1}); catch, refusals{end + 1} = class(value{1}); end
    end
    account.partner.partner = [];
    value{1}.is_quiet = true;
    MPI_Send(0, 3, comm, refusals);
else
    [shares, swarm, rest] = MPI_Recv(1, 1, comm);
    fprintf('%s %g %d\n', label(shares), worth(shares), isa(shares, 'asset'));
    fprintf('%s %s %d\n', class(swarm), mat2str([swarm.id]), rest{1} == Phase.Gas);
    rest{2}.deposit(1);
    fprintf('%s, %s\n', rest{2}.describe(), describe(rest{2}.partner));
    fprintf('refused: %s\n', strjoin(MPI_Recv(1, 3, comm), ' '));
end
MPI_Finalize;
