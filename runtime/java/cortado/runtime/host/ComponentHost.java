package cortado.runtime.host;

import cortado.runtime.Target;
import cortado.runtime.link.Fold;
import cortado.runtime.link.Inline;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** What {@link Host} does in a component, on WASI 0.2. */
public final class ComponentHost {
    /** The handles of standard output and standard error, plus one; zero until they are needed. */
    private static int output;
    private static int errors;

    /** Whether the program can exit with a status above 1. Hosts before WASI 0.2.12 lack the import for that. */
    private static boolean hasExitCodes;

    private ComponentHost() {}

    /** Allocates nothing, since the collector's own checks print too. */
    static boolean write(int descriptor, byte[] bytes, int offset, int length) {
        if (descriptor != 1 && descriptor != 2) {
            return false;
        }
        int stream = descriptor == 1 ? output() : errors();
        int result = Memory.base();
        for (int done = 0, count; done < length; done += count) {
            count = Math.min(length - done, WasiStreams.BLOCKING_WRITE_LIMIT);
            Memory.write(result + Host.DATA, bytes, offset + done, count);
            WasiStreams.writeBlocking(stream, result + Host.DATA, count, result);
            if (Memory.getByte(result) != 0) {
                int error = WasiStreams.errorAt(result + 4);
                if (error != WasiStreams.CLOSED) {
                    WasiStreams.dropError(error);
                }
                return false;
            }
        }
        return true;
    }

    private static int output() {
        output = output != 0 ? output : WasiCli.standardOutput() + 1;
        return output - 1;
    }

    private static int errors() {
        errors = errors != 0 ? errors : WasiCli.standardError() + 1;
        return errors - 1;
    }

    /** Reads standard input, with the results of {@link Host#read}. */
    static int read(byte[] bytes, int offset, int length) {
        try {
            int count;
            do {
                count = HostInput.standard().readBlocking(bytes, offset, length);
            } while (count == 0 && length > 0);
            return Math.max(count, 0);
        } catch (IOException e) {
            return -1;
        }
    }

    /** A handler has no command line, except under {@code cortado serve}. */
    static String[] arguments() {
        if (Target.isHandler && !Target.isEmbedded) {
            return new String[0];
        }
        int result = Canonical.enter();
        try {
            WasiCli.arguments(result);
            String[] arguments = new String[Memory.getInt(result + 4)];
            for (int i = 0; i < arguments.length; i++) {
                arguments[i] = Canonical.stringAt(Memory.getInt(result) + 8 * i);
            }
            return arguments;
        } finally {
            Canonical.leave();
        }
    }

    static String[] environment() {
        int result = Canonical.enter();
        try {
            WasiCli.environment(result);
            String[] entries = new String[Memory.getInt(result + 4)];
            for (int i = 0; i < entries.length; i++) {
                int pair = Memory.getInt(result) + 16 * i;
                entries[i] = Canonical.stringAt(pair).concat("=").concat(Canonical.stringAt(pair + 8));
            }
            return entries;
        } finally {
            Canonical.leave();
        }
    }

    /** Null if the host names none. */
    static String workingDirectory() {
        int result = Canonical.enter();
        try {
            WasiCli.workingDirectory(result);
            return Memory.getByte(result) == 0 ? null : Canonical.stringAt(result + 4);
        } finally {
            Canonical.leave();
        }
    }

    /** The folders that the host has opened for the program. Their handles are added to {@code handles}. */
    static List<String> preopened(List<Integer> handles) {
        int result = Canonical.enter();
        try {
            WasiFilesystem.preopened(result);
            List<String> names = new ArrayList<>();
            for (int i = 0; i < Memory.getInt(result + 4); i++) {
                int entry = Memory.getInt(result) + 12 * i;
                handles.add(Memory.getInt(entry));
                names.add(Canonical.stringAt(entry + 4));
            }
            return names;
        } finally {
            Canonical.leave();
        }
    }

    static long epochNanos() {
        WasiCli.wallTime(Memory.base());
        return Memory.getLong(Memory.base()) * Timestamp.NANOS_PER_SECOND + Memory.getInt(Memory.base() + 8);
    }

    static void randomize(byte[] bytes) {
        for (int done = 0; done < bytes.length; ) {
            int result = Canonical.enter();
            try {
                WasiCli.randomBytes(Math.min(bytes.length - done, Host.CHUNK), result);
                Canonical.read(Memory.getInt(result), bytes, done, Memory.getInt(result + 4));
                done += Memory.getInt(result + 4);
            } finally {
                Canonical.leave();
            }
        }
    }

    /** Is told of each status before the program exits with it. For a constant 0 or 1, this folds away. */
    @Inline
    public static void expectStatus(int status) {
        if ((status & 0xfe) != 0) {
            hasExitCodes = true;
        }
    }

    static void exit(int status) {
        if (Target.isHandler && !Target.isEmbedded) {
            byte[] message = noExitMessage();
            write(2, message, 0, message.length);
            Canonical.trap();
        } else if ((hasExitCodes || Target.isEmbedded) && status > 1) {
            WasiCli.exitWithCode(status);
        } else {
            WasiCli.exit(status == 0 ? 0 : 1);
        }
    }

    @Fold
    private static byte[] noExitMessage() {
        return Utf8.encode("error: the program has exited, which ends a wasi:http handler with a trap\n");
    }
}
