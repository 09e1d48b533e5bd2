package cortado.runtime.lang;

import cortado.runtime.Unsupported;
import cortado.runtime.host.Environment;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** The host's process, which is the only one that a module knows. */
public final class OwnProcess implements ProcessHandle {
    public static final ProcessHandle INSTANCE = new OwnProcess();

    private OwnProcess() {}

    @Override
    public long pid() {
        String id = Environment.processId();
        if (id == null) {
            throw Unsupported.feature("the process's ID on this host");
        }
        return Long.parseLong(id);
    }

    @Override
    public Optional<ProcessHandle> parent() {
        throw Unsupported.feature("other processes");
    }

    @Override
    public Stream<ProcessHandle> children() {
        throw Unsupported.feature("other processes");
    }

    @Override
    public Stream<ProcessHandle> descendants() {
        return children();
    }

    @Override
    public Info info() {
        return new Unknown();
    }

    @Override
    public CompletableFuture<ProcessHandle> onExit() {
        throw new IllegalStateException("a process cannot wait for its own end");
    }

    @Override
    public boolean supportsNormalTermination() {
        return true;
    }

    @Override
    public boolean destroy() {
        throw new IllegalStateException("a process cannot destroy itself");
    }

    @Override
    public boolean destroyForcibly() {
        return destroy();
    }

    @Override
    public boolean isAlive() {
        return true;
    }

    @Override
    public int compareTo(ProcessHandle other) {
        return other == this ? 0 : Long.compare(pid(), other.pid());
    }

    @Override
    public String toString() {
        String id = Environment.processId();
        return id == null ? "this process" : id;
    }

    /** The interface lets each of these facts be absent. */
    private static final class Unknown implements Info {
        @Override
        public Optional<String> command() {
            return Optional.empty();
        }

        @Override
        public Optional<String> commandLine() {
            return Optional.empty();
        }

        @Override
        public Optional<String[]> arguments() {
            return Optional.empty();
        }

        @Override
        public Optional<Instant> startInstant() {
            return Optional.empty();
        }

        @Override
        public Optional<Duration> totalCpuDuration() {
            return Optional.empty();
        }

        @Override
        public Optional<String> user() {
            return Optional.empty();
        }
    }
}
