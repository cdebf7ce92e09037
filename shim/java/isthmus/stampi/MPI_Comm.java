package isthmus.stampi;

/** A communicator. Its own group is always this program alone. */
public abstract class MPI_Comm {
    MPI_Comm() {}

    public int Get_size() {
        return 1;
    }

    public int Get_rank() {
        return 0;
    }
}
