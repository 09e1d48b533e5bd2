package cortado.runtime.files;

import cortado.runtime.host.HostException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** The exceptions of {@code java.nio.file} for the host's errors. */
final class Failures {
    private Failures() {}

    static IOException of(HostException error, Path file) {
        return of(error, file, null);
    }

    static IOException of(HostException error, Path file, Path other) {
        String first = file.toString();
        String second = other == null ? null : other.toString();
        return switch (error.number) {
            case HostException.ACCESS -> new AccessDeniedException(first, second, null);
            case HostException.EXISTS -> new FileAlreadyExistsException(first, second, null);
            case HostException.NO_ENTRY -> new NoSuchFileException(first, second, null);
            case HostException.NOT_REACHABLE -> new NoSuchFileException(first, second, error.getMessage());
            default -> new FileSystemException(first, second, error.getMessage());
        };
    }
}
