package isthmus.stampi;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The process that makes our MPI calls, at the other end of two pipes. One thread reads its frames,
 * and hands each reply to the call that waits for it.
 */
final class Gateway {
    private static final String GREETING = "isthmus-gateway ";
    private static final String VERSION = "1";
    private static final int DONE = 1;
    private static final int OUTPUT = 3;

    private static final class Reply {
        final boolean isDone;
        final byte[] body;

        Reply(boolean isDone, byte[] body) {
            this.isDone = isDone;
            this.body = body;
        }
    }

    private final Process process;
    private final DataInputStream input;
    private final DataOutputStream output;
    private final Map<Integer, CompletableFuture<Reply>> waiting = new ConcurrentHashMap<>();
    private final AtomicInteger lastId = new AtomicInteger();
    private volatile Reply ending;

    Gateway(List<String> command) {
        try {
            process = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT)
                          .start();
        } catch (IOException failure) {
            throw new MPI_Exception("cannot start the gateway: " + failure.getMessage());
        }
        input = new DataInputStream(process.getInputStream());
        output = new DataOutputStream(process.getOutputStream());
        try {
            awaitGreeting();
        } catch (IOException failure) {
            process.destroy();
            throw new MPI_Exception("the gateway " + command + " did not start: "
                                    + (failure instanceof EOFException ? "it ended"
                                                                       : failure.getMessage()));
        }
        Thread reader = new Thread(this::readFrames, "isthmus gateway");
        reader.setDaemon(true);
        reader.start();
    }

    ByteBuffer call(Request request) {
        int id = lastId.incrementAndGet();
        CompletableFuture<Reply> future = new CompletableFuture<>();
        waiting.put(id, future);
        try {
            synchronized (output) {
                request.write(output, id);
            }
        } catch (IOException failure) {
            end();
        }
        if (ending != null) {
            future.complete(ending);
        }
        Reply reply = future.join();
        waiting.remove(id);
        if (!reply.isDone) {
            throw new MPI_Exception(new String(reply.body, StandardCharsets.UTF_8));
        }
        return ByteBuffer.wrap(reply.body);
    }

    void finish() {
        call(new Request(Request.FINALIZE));
        process.onExit().join();
    }

    /** A login may print anything first. */
    private void awaitGreeting() throws IOException {
        StringBuilder line = new StringBuilder();
        while (line.indexOf(GREETING) != 0) {
            line.setLength(0);
            for (int next; (next = input.readUnsignedByte()) != '\n';) {
                line.append((char) next);
            }
        }
        if (!line.toString().equals(GREETING + VERSION)) {
            throw new IOException("it speaks another version of the protocol than this jar");
        }
    }

    private void readFrames() {
        try {
            while (true) {
                byte[] body = new byte[input.readInt()];
                int id = input.readInt();
                int kind = input.readUnsignedByte();
                input.readFully(body);
                if (kind == OUTPUT) {
                    System.out.write(body, 0, body.length);
                    System.out.flush();
                } else {
                    waiting.get(id).complete(new Reply(kind == DONE, body));
                }
            }
        } catch (IOException endOfStream) {
            end();
        } catch (RuntimeException | OutOfMemoryError failure) {
            end("cannot read from the gateway: " + failure);
            process.destroy();
        }
    }

    private void end() {
        end("the gateway has ended");
    }

    private void end(String cause) {
        ending = new Reply(false, cause.getBytes(StandardCharsets.UTF_8));
        waiting.values().forEach(future -> future.complete(ending));
    }
}
