package cortado.runtime.host;

import cortado.runtime.Target;
import java.util.List;

/**
 * Resolves symbolic links. A WASI engine refuses to follow one that is absolute or leaves its preopened folder, even if
 * the target lies in such a folder, so there the runtime follows it instead.
 */
public final class Links {
    private static final int MAX_LINKS = 40;

    private Links() {}

    /** The absolute path with no dots and no links. Names that do not exist are kept as they are. */
    public static String resolve(String path) throws HostException {
        return resolve(path, true);
    }

    private static String resolve(String path, boolean followsLast) throws HostException {
        String done = "/";
        List<String> names = PathNames.split(WorkingDirectory.resolve(path));
        for (int links = 0; !names.isEmpty(); ) {
            String next = PathNames.normalize(PathNames.resolve(done, names.remove(0)));
            if (names.isEmpty() && !followsLast || !isLink(next)) {
                done = next;
            } else if (++links > MAX_LINKS) {
                throw new HostException(HostException.LOOP);
            } else {
                String target = PathNames.tidy(FileHost.get().readLink(Location.of(next, Location.FIRST)));
                done = PathNames.isAbsolute(target) ? "/" : done;
                names.addAll(0, PathNames.split(target));
            }
        }
        return done;
    }

    /** A path to the same file, without the links that the host refuses to follow. */
    static String reachable(String path, boolean followsLast) throws HostException {
        if (!Target.isJavaScript) {
            try {
                hostStatus(path, followsLast);
            } catch (HostException e) {
                return mayBeRefusedLink(e) ? resolve(path, followsLast) : path;
            }
        }
        return path;
    }

    static FileStatus status(String path, boolean followsLast) throws HostException {
        try {
            return hostStatus(path, followsLast);
        } catch (HostException e) {
            if (Target.isJavaScript || !mayBeRefusedLink(e)) {
                throw e;
            }
            return hostStatus(resolve(path, followsLast), followsLast);
        }
    }

    private static boolean mayBeRefusedLink(HostException error) {
        return error.number == HostException.NOT_PERMITTED || error.number == HostException.NOT_REACHABLE;
    }

    private static boolean isLink(String path) {
        try {
            return hostStatus(path, false).isLink();
        } catch (HostException absent) {
            return false;
        }
    }

    private static FileStatus hostStatus(String path, boolean followsLast) throws HostException {
        return FileHost.get().status(Location.of(path, Location.FIRST), followsLast);
    }
}
