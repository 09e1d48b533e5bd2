package cortado.runtime.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import cortado.runtime.host.Canonical;
import cortado.runtime.host.Memory;

/** Converts between {@link Fields} and the resource {@code fields}. */
final class WasiFields {
    /** These belong to the connection, which is the host's business. */
    private static final String[] OF_CONNECTION = {"Connection", "Keep-Alive", "Transfer-Encoding", "Upgrade", "Host"};

    /** An entry is the address and length of a name, and those of a value. */
    private static final int ENTRY_SIZE = 16;

    /** Wasmtime traps on more bytes than these, and counts so many for each field besides its text. */
    private static final int MAX_SIZE = 128 << 10;
    private static final int FIELD_OVERHEAD = 72;

    private WasiFields() {}

    /** Drops the resource. */
    static Fields lift(int handle) {
        Fields fields = new Fields();
        int result = Canonical.enter();
        try {
            WasiHttp.entries(handle, result);
            for (int i = 0, entry = Memory.getInt(result); i < Memory.getInt(result + 4); i++, entry += ENTRY_SIZE) {
                fields.add(textAt(entry), textAt(entry + 8));
            }
        } finally {
            Canonical.leave();
            WasiHttp.dropFields(handle);
        }
        return fields;
    }

    static int lower(Fields fields) throws TransferException {
        long size = 0;
        for (int i = 0; i < fields.size(); i++) {
            size += FIELD_OVERHEAD + fields.name(i).length() + fields.value(i).length();
        }
        int handle = size > MAX_SIZE ? WasiHttp.NONE : tryLower(fields, 0, fields.size());
        if (handle != WasiHttp.NONE) {
            return handle;
        }
        // The host does not say which field it has refused.
        for (int i = 0; i < fields.size() && size <= MAX_SIZE; i++) {
            handle = tryLower(fields, i, i + 1);
            if (handle == WasiHttp.NONE) {
                throw new TransferException(Failure.OTHER, "the host refuses the header " + fields.name(i));
            }
            WasiHttp.dropFields(handle);
        }
        throw new TransferException(Failure.OTHER, "the headers exceed the limit of the host");
    }

    private static int tryLower(Fields fields, int from, int to) {
        int result = Canonical.enter();
        try {
            int entries = Canonical.allocate(ENTRY_SIZE * (to - from), 4);
            int count = 0;
            for (int i = from; i < to; i++) {
                if (!Fields.isAmong(fields.name(i), OF_CONNECTION)) {
                    int entry = entries + ENTRY_SIZE * count++;
                    put(entry, Canonical.utf8(fields.name(i)));
                    put(entry + 8, fields.value(i).getBytes(ISO_8859_1));
                }
            }
            WasiHttp.fieldsFromList(entries, count, result);
            return Memory.getByte(result) == 0 ? Memory.getInt(result + 4) : WasiHttp.NONE;
        } finally {
            Canonical.leave();
        }
    }

    private static void put(int pair, byte[] bytes) {
        Memory.putInt(pair, Canonical.lower(bytes, 0, bytes.length));
        Memory.putInt(pair + 4, bytes.length);
    }

    private static String textAt(int pair) {
        return new String(Canonical.bytesAt(pair), ISO_8859_1);
    }
}
