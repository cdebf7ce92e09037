package isthmus.stampi;

/** Any call that fails throws this, with the cause in words. */
public final class MPI_Exception extends RuntimeException {
    private static final long serialVersionUID = 1;

    MPI_Exception(String cause) {
        super(cause);
    }
}
