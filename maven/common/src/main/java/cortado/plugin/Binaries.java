package cortado.plugin;

import java.io.File;
import java.io.IOException;
import java.util.Arrays;
import java.util.Optional;

/** Finds the binary: on PATH, or else as the artifact that {@code cargo xtask dist} packs. */
public final class Binaries {
    /** The artifact's group and its name, and the command's name. */
    public static final String NAME = "cortado";
    /** The artifact's type, on every system. */
    public static final String TYPE = "exe";
    /** What to do if the artifact cannot be resolved. */
    public static final String ADVICE = "cortado is not on PATH, and no repository has its binary for " + classifier()
            + ". Install it, or set the property cortado.executable to its path";

    private Binaries() {}

    /** Looks for a command in the folders of {@code path}, which may be null. */
    public static Optional<File> onPath(String command, String path) {
        String name = system().equals("win32") && !command.endsWith(".exe") ? command + ".exe" : command;
        return Arrays.stream(path == null ? new String[0] : path.split(File.pathSeparator))
                .map(folder -> new File(folder, name))
                .filter(file -> file.isAbsolute() && file.isFile() && file.canExecute())
                .findFirst();
    }

    /** The artifact's classifier for this machine, such as {@code linux-x64}. */
    public static String classifier() {
        String processor = System.getProperty("os.arch");
        return system() + "-" + switch (processor) {
            case "amd64", "x86_64" -> "x64";
            case "aarch64" -> "arm64";
            default -> processor;
        };
    }

    private static String system() {
        String name = System.getProperty("os.name");
        return name.startsWith("Windows") ? "win32" : name.startsWith("Mac") ? "darwin"
                : name.equals("Linux") ? "linux" : name;
    }

    /** A repository keeps no file modes. Gives the path of the artifact, once that can be run. */
    public static String makeExecutable(File artifact) throws IOException {
        if (!artifact.canExecute() && !artifact.setExecutable(true, false)) {
            throw new IOException("cannot make " + artifact + " executable");
        }
        return artifact.getPath();
    }
}
