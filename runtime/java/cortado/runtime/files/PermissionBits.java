package cortado.runtime.files;

import cortado.runtime.host.HostFiles;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermission;
import java.util.HashSet;
import java.util.Set;

/** Converts between sets of {@link PosixFilePermission} and the nine bits of a mode. */
final class PermissionBits {
    private PermissionBits() {}

    /** The constants are declared in the order of their bits, from the highest. */
    private static int of(PosixFilePermission permission) {
        return 0400 >> permission.ordinal();
    }

    static int of(Set<?> permissions) {
        int bits = 0;
        for (Object permission : permissions) {
            bits |= of((PosixFilePermission) permission);
        }
        return bits;
    }

    /** The permissions that the initial attributes of a new file ask for. */
    static int of(FileAttribute<?>[] initial) {
        int bits = HostFiles.DEFAULT;
        for (FileAttribute<?> attribute : initial) {
            String name = attribute.name();
            if (!name.equals("posix:permissions") && !name.equals("unix:permissions")) {
                throw new UnsupportedOperationException("'" + name + "' not supported as initial attribute");
            }
            bits = of((Set<?>) attribute.value());
        }
        return bits;
    }

    static Set<PosixFilePermission> toSet(int bits) {
        Set<PosixFilePermission> permissions = new HashSet<>();
        for (PosixFilePermission permission : PosixFilePermission.values()) {
            if ((bits & of(permission)) != 0) {
                permissions.add(permission);
            }
        }
        return permissions;
    }
}
