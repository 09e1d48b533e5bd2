package cortado.runtime.host;

import cortado.runtime.link.Import;

/**
 * Carries the calls of {@link PosixHost} from a component to the engine of {@code cortado run} and {@code cortado
 * serve}. That cannot see the component's memory, so it gets a copy of what a call needs, and gives it back.
 */
final class EngineFiles {
    /** The range that holds all bytes of the next call, or zeros if it has none. */
    private static int start;
    private static int end;

    private EngineFiles() {}

    static void include(int address, int length) {
        start = end == 0 ? address : Math.min(start, address);
        end = Math.max(end, address + length);
    }

    /** Gives the error number, as {@code fd_advise} does. */
    static int call(int operation, boolean fillsBytes) {
        int address = start;
        int length = end - start;
        start = end = 0;
        int result = Canonical.enter();
        try {
            call(operation, Memory.base(), Location.FIRST, address, address, length, result);
            int value = Memory.getInt(result + 4);
            if (Memory.getByte(result) != 0) {
                return value;
            }
            Memory.copy(address, value, fillsBytes ? length : 0);
            Memory.copy(Memory.base(), value + length, Location.FIRST);
            return 0;
        } finally {
            Canonical.leave();
        }
    }

    @Import(module = "cortado:run/engine", name = "file-call")
    private static native void call(int number, int slots, int size, int origin, int bytes, int length, int result);
}
