package cortado.runtime.host;

import cortado.runtime.Target;
import cortado.runtime.link.RunTimeOnly;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** A path as WASI takes it: relative to one of the folders that the host opened for the program. */
final class Location {
    /** In scratch memory, results come first and paths from here on. */
    static final int FIRST = 256;
    static final int MAX_LENGTH = 4096;
    static final int SECOND = FIRST + MAX_LENGTH;
    private static final int FIRST_FOLDER = 3;

    /** The absolute paths of those folders, in the order of their descriptors. */
    private static List<String> folders;

    /** In a component, the handle of each. */
    private static List<Integer> handles;

    final int folder;
    final int address;
    final int length;

    /** Copies the path to this offset in scratch memory. */
    Location(int folder, String path, int offset) throws HostException {
        byte[] bytes = path.getBytes(StandardCharsets.UTF_8);
        if (bytes.length >= MAX_LENGTH) {
            throw new HostException(HostException.NAME_TOO_LONG);
        }
        this.folder = folder;
        address = Memory.base() + offset;
        length = bytes.length;
        Memory.write(address, bytes, 0, length);
    }

    /** Both paths of a call must be located before it, and nothing else may use scratch memory in between. */
    static Location of(String path, int offset) throws HostException {
        List<String> folders = folders();
        String absolute = ProgramFolder.translate(WorkingDirectory.resolve(path));
        String normal = PathNames.normalize(absolute);
        int index = indexOfFolder(normal);
        if (index < 0) {
            throw new HostException(HostException.NOT_REACHABLE);
        }
        // Dots are left to the host, since links change their meaning, unless they lead out of the folder and back.
        String rest = PathNames.below(folders.get(index), absolute);
        if (rest == null || PathNames.resolve(PathNames.normalize(rest), "x").startsWith("../")) {
            rest = PathNames.below(folders.get(index), normal);
        }
        boolean takesHandle = Target.isComponent && FileHost.get() instanceof ComponentFiles;
        return new Location(takesHandle ? handles.get(index) : FIRST_FOLDER + index, rest, offset);
    }

    /** Whether a path is an ancestor of a preopened folder. It exists, even if the host does not show it. */
    static boolean isAncestorOfFolder(String path) {
        String normal = PathNames.normalize(WorkingDirectory.resolve(path));
        for (String folder : folders()) {
            if (PathNames.below(normal, folder) != null && !folder.equals(normal)) {
                return true;
            }
        }
        return false;
    }

    static boolean isInFolder(String path) {
        return indexOfFolder(PathNames.normalize(WorkingDirectory.resolve(path))) >= 0;
    }

    /** The innermost folder that holds a path, or -1. */
    private static int indexOfFolder(String path) {
        int best = -1;
        for (int i = 0; i < folders().size(); i++) {
            boolean isInner = best < 0 || folders.get(i).length() > folders.get(best).length();
            best = isInner && PathNames.below(folders.get(i), path) != null ? i : best;
        }
        return best;
    }

    @RunTimeOnly
    private static List<String> folders() {
        if (folders == null) {
            // Reading the environment takes all of scratch memory, so it must not wait for a second path.
            WorkingDirectory.get();
            ProgramFolder.locate();
            String base = WorkingDirectory.ofHost();
            folders = new ArrayList<>();
            if (Target.isComponent) {
                handles = new ArrayList<>();
                for (String name : ComponentHost.preopened(handles)) {
                    folders.add(PathNames.normalize(PathNames.resolve(base, PathNames.tidy(name))));
                }
                return folders;
            }
            while (WasiFiles.describePreopened(FIRST_FOLDER + folders.size(), Memory.base()) == 0) {
                int length = Math.min(Memory.getInt(Memory.base() + 4), MAX_LENGTH);
                if (WasiFiles.namePreopened(FIRST_FOLDER + folders.size(), Memory.base(), length) != 0) {
                    throw new InternalError("the host does not name a folder that it has preopened");
                }
                folders.add(PathNames.normalize(PathNames.resolve(base, PathNames.tidy(text(Memory.base(), length)))));
            }
        }
        return folders;
    }

    static String text(int address, int length) {
        byte[] bytes = new byte[length];
        Memory.read(address, bytes, 0, length);
        return new String(bytes, StandardCharsets.UTF_8);
    }
}
