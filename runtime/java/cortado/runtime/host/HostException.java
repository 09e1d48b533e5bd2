package cortado.runtime.host;

import java.io.IOException;

/** An error number of WASI. It stays inside the runtime, which turns it into what the JDK would throw. */
@SuppressWarnings("serial")
public final class HostException extends Exception {
    public static final int ACCESS = 2;
    public static final int AGAIN = 6;
    public static final int BAD_DESCRIPTOR = 8;
    public static final int EXISTS = 20;
    public static final int INTERRUPTED = 27;
    public static final int INVALID = 28;
    public static final int INPUT_OUTPUT = 29;
    public static final int IS_DIRECTORY = 31;
    public static final int LOOP = 32;
    public static final int NAME_TOO_LONG = 37;
    public static final int NO_ENTRY = 44;
    public static final int NOT_DIRECTORY = 54;
    public static final int NOT_EMPTY = 55;
    public static final int NOT_SUPPORTED = 58;
    public static final int NO_DEVICE = 60;
    public static final int OVERFLOW = 61;
    public static final int NOT_PERMITTED = 63;
    public static final int BROKEN_PIPE = 64;
    public static final int READ_ONLY = 69;
    public static final int NOT_SEEKABLE = 70;
    public static final int CROSS_DEVICE = 75;
    public static final int NOT_REACHABLE = 76;

    private static final int BUSY = 10;
    private static final int QUOTA = 19;
    private static final int TOO_LARGE = 22;
    private static final int TOO_MANY_FILES = 33;
    private static final int NO_LOCKS = 46;
    private static final int NO_SPACE = 51;

    public final int number;

    public HostException(int number) {
        super(null, null, false, false);
        this.number = number;
    }

    static void check(int number) throws HostException {
        if (number != 0) {
            throw new HostException(number);
        }
    }

    /** The words of the C library, which the JDK's messages use. */
    @Override
    public String getMessage() {
        return switch (number) {
            case ACCESS -> "Permission denied";
            case BAD_DESCRIPTOR -> "Bad file descriptor";
            case BUSY -> "Device or resource busy";
            case EXISTS -> "File exists";
            case TOO_LARGE -> "File too large";
            case INVALID -> "Invalid argument";
            case INPUT_OUTPUT -> "Input/output error";
            case IS_DIRECTORY -> "Is a directory";
            case LOOP -> "Too many levels of symbolic links";
            case TOO_MANY_FILES -> "Too many open files";
            case NAME_TOO_LONG -> "File name too long";
            case NO_ENTRY -> "No such file or directory";
            case NO_SPACE -> "No space left on device";
            case NOT_DIRECTORY -> "Not a directory";
            case NOT_EMPTY -> "Directory not empty";
            case NOT_SUPPORTED -> "Operation not supported";
            case NOT_PERMITTED -> "Operation not permitted";
            case READ_ONLY -> "Read-only file system";
            case QUOTA -> "Disk quota exceeded";
            case NO_LOCKS -> "No locks available";
            case NO_DEVICE -> "No such device or address";
            case OVERFLOW -> "Value too large for defined data type";
            case BROKEN_PIPE -> "Broken pipe";
            case NOT_SEEKABLE -> "Illegal seek";
            case CROSS_DEVICE -> "Invalid cross-device link";
            case NOT_REACHABLE -> "Not under a folder that --dir names";
            default -> "WASI error " + number;
        };
    }

    public IOException asIoException() {
        return new IOException(getMessage());
    }
}
