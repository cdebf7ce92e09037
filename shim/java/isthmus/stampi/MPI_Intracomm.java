package isthmus.stampi;

import java.util.Arrays;

/** This program's own world, from which it reaches MPI jobs. */
public final class MPI_Intracomm extends MPI_Comm {
    MPI_Intracomm() {}

    /** Starts an MPI job. The arguments and the info may be null. */
    public MPI_Intercomm Spawn(String command, String[] arguments, int ranks, MPI_Info info) {
        Request request = MPI_Info.add(new Request(Request.SPAWN).add(command), info).add(ranks);
        for (String argument : arguments == null ? new String[0] : arguments) {
            request.add(argument);
        }
        return new MPI_Intercomm(Stampi.gateway(), request);
    }

    /** The same with MPI's full list of arguments. The root is 0, and the codes may be null. */
    public MPI_Intercomm Spawn(String command, String[] arguments, int ranks, MPI_Info info,
                               int root, int[] codes) {
        if (root != 0) {
            throw new MPI_Exception("a communicator of 1 has no rank " + root);
        }
        MPI_Intercomm children = Spawn(command, arguments, ranks, info);
        if (codes != null) {
            Arrays.fill(codes, 0);
        }
        return children;
    }

    /** Joins a job that accepts on this port. The info may be null. */
    public MPI_Intercomm Connect(String port, MPI_Info info) {
        return new MPI_Intercomm(Stampi.gateway(),
                                 MPI_Info.add(new Request(Request.CONNECT).add(port), info));
    }
}
