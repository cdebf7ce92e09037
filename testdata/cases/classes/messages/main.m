% Objects in messages. A handle arrives as a copy. The expected output is what was sent.
MPI_Init;
comm = MPI_COMM_WORLD;
if MPI_Comm_rank(comm) == 1
    account = Account('ada', 10);
    account.partner = Account('bo', 1);
    MPI_Send(0, 1, comm, stock('ore', 2, 3), [Particle(1), Particle(2)], {Phase.Gas, account});
    account.deposit(5);
    account.partner.partner = account;
    chain = Account('last', 0);
    for k = 1:3000
        link = Account('link', k);
        link.partner = chain;
        chain = link;
    end
    held = Resource('copy');
    MPI_Send(0, 2, comm, account, {account.partner}, chain, held);
    account.partner.partner = [];
    held.is_quiet = true;
else
    [shares, swarm, rest] = MPI_Recv(1, 1, comm);
    fprintf('%s %g %d\n', label(shares), worth(shares), isa(shares, 'asset'));
    fprintf('%s %s %d\n', class(swarm), mat2str([swarm.id]), rest{1} == Phase.Gas);
    rest{2}.deposit(1);
    fprintf('%s, %s\n', rest{2}.describe(), describe(rest{2}.partner));
    [ring, other, chain, held] = MPI_Recv(1, 2, comm);
    other{1}.partner.deposit(100);
    disp(ring.balance);
    ring.partner = [];
    while ~isempty(chain.partner), chain = chain.partner; end
    disp(chain.owner);
    clear held
end
MPI_Finalize;
