package isthmus.stampi;

import java.nio.ByteBuffer;

/** Where a message came from, and how long it is. A receive or a probe fills it in. */
public final class MPI_Status {
    public int MPI_SOURCE;
    public int MPI_TAG;
    private int bytes;

    public MPI_Status() {}

    public int Get_source() {
        return MPI_SOURCE;
    }

    public int Get_tag() {
        return MPI_TAG;
    }

    /** The number of elements, or -1 if the message is not made of that type. */
    public int Get_count(MPI_Datatype type) {
        return bytes % type.Get_size() == 0 ? bytes / type.Get_size() : -1;
    }

    MPI_Status read(ByteBuffer reply) {
        MPI_SOURCE = reply.getInt();
        MPI_TAG = reply.getInt();
        bytes = reply.getInt();
        return this;
    }
}
