package isthmus.stampi;

import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.List;

/** Starts and ends a Java program's use of MPI. The program is a job of one rank. */
public final class Stampi {
    public static final int ANY_SOURCE = -1;
    public static final int ANY_TAG = -1;

    public static final MPI_Intracomm COMM_WORLD = new MPI_Intracomm();
    public static final MPI_Intracomm COMM_SELF = COMM_WORLD;
    public static final MPI_Info INFO_NULL = null;

    public static final MPI_Datatype BYTE = MPI_Datatype.BYTE;
    public static final MPI_Datatype CHAR = MPI_Datatype.CHAR;
    public static final MPI_Datatype SHORT = MPI_Datatype.SHORT;
    public static final MPI_Datatype INT = MPI_Datatype.INT;
    public static final MPI_Datatype LONG = MPI_Datatype.LONG;
    public static final MPI_Datatype FLOAT = MPI_Datatype.FLOAT;
    public static final MPI_Datatype DOUBLE = MPI_Datatype.DOUBLE;

    private static Gateway gateway;

    private Stampi() {}

    /** Starts the gateway: by the shell command in ISTHMUS_GATEWAY, or else on this host. */
    public static void Init() {
        String command = System.getenv("ISTHMUS_GATEWAY");
        Init(command == null || command.isEmpty() ? List.of(ownCommand(), "gateway")
                                                  : List.of("/bin/sh", "-c", command));
    }

    /** The same as {@link #Init()}. The arguments are the program's, and are not read. */
    public static void Init(String[] arguments) {
        Init();
    }

    /** Starts the gateway by these words, such as {@code ssh, cluster, isthmus, gateway}. */
    public static synchronized void Init(List<String> command) {
        if (gateway != null) {
            throw new MPI_Exception("Stampi.Init has been called already");
        }
        gateway = new Gateway(command);
    }

    public static synchronized boolean Initialized() {
        return gateway != null;
    }

    /** Waits for the jobs that were spawned. Afterwards, {@link #Init()} may be called again. */
    public static void Finalize() {
        Gateway ending;
        synchronized (Stampi.class) {
            ending = gateway();
            gateway = null;
        }
        ending.finish();
    }

    static synchronized Gateway gateway() {
        if (gateway == null) {
            throw new MPI_Exception("Stampi.Init has not been called");
        }
        return gateway;
    }

    /** The command of the installation that this jar lies in, or else a name for PATH. */
    private static String ownCommand() {
        CodeSource jar = Stampi.class.getProtectionDomain().getCodeSource();
        try {
            Path command = jar == null ? null
                                       : Path.of(jar.getLocation().toURI())
                                             .resolveSibling("../../bin/isthmus");
            return command != null && Files.isExecutable(command) ? command.toString() : "isthmus";
        } catch (URISyntaxException | RuntimeException notAFile) {
            return "isthmus";
        }
    }
}
