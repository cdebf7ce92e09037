package isthmus.stampi;

import java.util.LinkedHashMap;
import java.util.Map;

/** The keys of a spawn or a connect: site, host, wdir, queue and the rest. */
public final class MPI_Info {
    private final Map<String, String> values = new LinkedHashMap<>();

    public MPI_Info() {}

    public MPI_Info Set(String key, String value) {
        values.put(key, value);
        return this;
    }

    /** Null for a key that is not set. */
    public String Get(String key) {
        return values.get(key);
    }

    static Request add(Request request, MPI_Info info) {
        Map<String, String> given = info == null ? Map.of() : info.values;
        request.add(given.size());
        given.forEach((key, value) -> request.add(key).add(value));
        return request;
    }
}
