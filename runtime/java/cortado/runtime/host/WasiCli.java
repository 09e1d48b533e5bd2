package cortado.runtime.host;

import cortado.runtime.link.Import;

/** The functions of {@code wasi:cli}, {@code wasi:clocks} and {@code wasi:random} that {@link ComponentHost} uses. */
final class WasiCli {
    private static final String ENVIRONMENT = "wasi:cli/environment" + Canonical.WASI;
    private static final String EXIT = "wasi:cli/exit" + Canonical.WASI;

    private WasiCli() {}

    @Import(module = "wasi:cli/stdin" + Canonical.WASI, name = "get-stdin")
    static native int standardInput();

    @Import(module = "wasi:cli/stdout" + Canonical.WASI, name = "get-stdout")
    static native int standardOutput();

    @Import(module = "wasi:cli/stderr" + Canonical.WASI, name = "get-stderr")
    static native int standardError();

    @Import(module = ENVIRONMENT, name = "get-arguments")
    static native void arguments(int result);

    @Import(module = ENVIRONMENT, name = "get-environment")
    static native void environment(int result);

    @Import(module = ENVIRONMENT, name = "initial-cwd")
    static native void workingDirectory(int result);

    @Import(module = EXIT, name = "exit")
    static native void exit(int hasFailed);

    @Import(module = EXIT, name = "exit-with-code")
    static native void exitWithCode(int status);

    @Import(module = "wasi:clocks/wall-clock" + Canonical.WASI, name = "now")
    static native void wallTime(int result);

    @Import(module = "wasi:clocks/monotonic-clock" + Canonical.WASI, name = "now")
    static native long monotonicTime();

    @Import(module = "wasi:random/random" + Canonical.WASI, name = "get-random-bytes")
    static native void randomBytes(long length, int result);
}
