package isthmus.stampi;

import java.nio.ByteBuffer;

/** The types that can be sent. Their order is their number on the wire. */
public enum MPI_Datatype {
    BYTE(byte[].class, 1),
    /** MPI_CHAR, which has one byte: the characters of Latin-1. */
    CHAR(char[].class, 1),
    SHORT(short[].class, 2),
    INT(int[].class, 4),
    /** MPI_INT64_T. */
    LONG(long[].class, 8),
    FLOAT(float[].class, 4),
    DOUBLE(double[].class, 8);

    private static final int LAST_CHAR = 0xFF;

    private final Class<?> arrayClass;
    private final int size;

    MPI_Datatype(Class<?> arrayClass, int size) {
        this.arrayClass = arrayClass;
        this.size = size;
    }

    /** The bytes of one element in a message. */
    public int Get_size() {
        return size;
    }

    static MPI_Datatype of(Object array) {
        for (MPI_Datatype type : values()) {
            if (type.arrayClass.isInstance(array)) {
                return type;
            }
        }
        throw new MPI_Exception("a buffer is an array of a primitive type other than boolean, not "
                                + (array == null ? "null" : array.getClass().getSimpleName()));
    }

    byte[] encode(Object array, int count) {
        ByteBuffer bytes = ByteBuffer.allocate(count * size);
        switch (this) {
        case BYTE: bytes.put((byte[]) array, 0, count); break;
        case CHAR: encodeChars((char[]) array, bytes); break;
        case SHORT: bytes.asShortBuffer().put((short[]) array, 0, count); break;
        case INT: bytes.asIntBuffer().put((int[]) array, 0, count); break;
        case LONG: bytes.asLongBuffer().put((long[]) array, 0, count); break;
        case FLOAT: bytes.asFloatBuffer().put((float[]) array, 0, count); break;
        default: bytes.asDoubleBuffer().put((double[]) array, 0, count); break;
        }
        return bytes.array();
    }

    void decode(ByteBuffer bytes, Object array) {
        int count = bytes.remaining() / size;
        switch (this) {
        case BYTE: bytes.get((byte[]) array, 0, count); break;
        case CHAR: decodeChars(bytes, (char[]) array); break;
        case SHORT: bytes.asShortBuffer().get((short[]) array, 0, count); break;
        case INT: bytes.asIntBuffer().get((int[]) array, 0, count); break;
        case LONG: bytes.asLongBuffer().get((long[]) array, 0, count); break;
        case FLOAT: bytes.asFloatBuffer().get((float[]) array, 0, count); break;
        default: bytes.asDoubleBuffer().get((double[]) array, 0, count); break;
        }
    }

    private static void encodeChars(char[] chars, ByteBuffer bytes) {
        for (int i = 0; bytes.hasRemaining(); i++) {
            if (chars[i] > LAST_CHAR) {
                throw new MPI_Exception(String.format(
                    "the character U+%04X does not fit in MPI_CHAR; send a String", (int) chars[i]));
            }
            bytes.put((byte) chars[i]);
        }
    }

    private static void decodeChars(ByteBuffer bytes, char[] chars) {
        for (int i = 0; bytes.hasRemaining(); i++) {
            chars[i] = (char) Byte.toUnsignedInt(bytes.get());
        }
    }
}
