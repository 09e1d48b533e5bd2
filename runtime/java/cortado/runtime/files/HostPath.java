package cortado.runtime.files;

import cortado.runtime.host.FileStatus;
import cortado.runtime.host.HostException;
import cortado.runtime.host.HostFiles;
import cortado.runtime.host.Links;
import cortado.runtime.host.PathNames;
import cortado.runtime.host.WorkingDirectory;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.ProviderMismatchException;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** A path of the default file system. */
final class HostPath implements Path {
    private static final String HEX_DIGITS = "0123456789ABCDEF";
    private static final String URI_PUNCTUATION = "/-_.!~*'():@&=+$,;";

    /** Tidy, in the sense of {@link PathNames}. */
    private final String text;

    HostPath(String text) {
        this.text = text;
    }

    static HostPath parse(String text) {
        if (text.indexOf(0) >= 0) {
            throw new InvalidPathException(text, "Nul character not allowed");
        }
        if (hasUnpairedSurrogate(text)) {
            throw new InvalidPathException(text, "Malformed input or input contains unmappable characters");
        }
        return new HostPath(PathNames.tidy(text));
    }

    /** Encoding would turn one into a question mark, and so name another file. */
    private static boolean hasUnpairedSurrogate(String text) {
        for (int i = 0; i < text.length(); i++) {
            int codePoint = text.codePointAt(i);
            if (codePoint > Character.MAX_VALUE) {
                i++;
            } else if (Character.isSurrogate((char) codePoint)) {
                return true;
            }
        }
        return false;
    }

    static String textOf(Path path) {
        if (Objects.requireNonNull(path) instanceof HostPath own) {
            return own.text;
        }
        throw new ProviderMismatchException();
    }

    static boolean follows(LinkOption[] options) {
        for (LinkOption option : options) {
            Objects.requireNonNull(option);
        }
        return options.length == 0;
    }

    /** The empty path has one name, which is empty. */
    private List<String> names() {
        List<String> names = PathNames.split(text);
        if (text.isEmpty()) {
            names.add(text);
        }
        return names;
    }

    @Override
    public FileSystem getFileSystem() {
        return HostFileSystem.INSTANCE;
    }

    @Override
    public boolean isAbsolute() {
        return PathNames.isAbsolute(text);
    }

    @Override
    public Path getRoot() {
        return isAbsolute() ? new HostPath("/") : null;
    }

    @Override
    public Path getFileName() {
        return text.equals("/") ? null : new HostPath(text.substring(text.lastIndexOf('/') + 1));
    }

    @Override
    public Path getParent() {
        int slash = text.lastIndexOf('/');
        return slash < 0 || text.equals("/") ? null : new HostPath(text.substring(0, Math.max(slash, 1)));
    }

    @Override
    public int getNameCount() {
        return names().size();
    }

    @Override
    public Path getName(int index) {
        return subpath(index, index + 1);
    }

    @Override
    public Path subpath(int from, int to) {
        List<String> names = names();
        if (from < 0 || from >= to || to > names.size()) {
            throw new IllegalArgumentException();
        }
        return new HostPath(PathNames.join(names, from, to));
    }

    @Override
    public boolean startsWith(Path other) {
        return Objects.requireNonNull(other) instanceof HostPath start && (text.equals(start.text)
                || !start.text.isEmpty() && text.startsWith(start.text.equals("/") ? "/" : start.text + "/"));
    }

    @Override
    public boolean endsWith(Path other) {
        return Objects.requireNonNull(other) instanceof HostPath end
                && (text.equals(end.text) || !end.text.isEmpty() && text.endsWith("/" + end.text));
    }

    @Override
    public Path normalize() {
        return new HostPath(PathNames.normalize(text));
    }

    @Override
    public Path resolve(Path other) {
        return new HostPath(PathNames.resolve(text, textOf(other)));
    }

    @Override
    public Path relativize(Path other) {
        String target = textOf(other);
        if (isAbsolute() != other.isAbsolute()) {
            throw new IllegalArgumentException("'other' is different type of Path");
        }
        if (text.isEmpty()) {
            return other;
        }
        List<String> from = PathNames.split(PathNames.normalize(text));
        List<String> to = PathNames.split(PathNames.normalize(target));
        while (!from.isEmpty() && !to.isEmpty() && from.get(0).equals(to.get(0))) {
            from.remove(0);
            to.remove(0);
        }
        for (String name : from) {
            if (name.equals("..")) {
                throw new IllegalArgumentException("Unable to compute relative  path from " + this + " to " + other);
            }
            to.add(0, "..");
        }
        return new HostPath(PathNames.join(to, 0, to.size()));
    }

    @Override
    public URI toUri() {
        StringBuilder uri = new StringBuilder("file://");
        for (byte b : WorkingDirectory.resolve(text).getBytes(StandardCharsets.UTF_8)) {
            if (b >= '0' && b <= '9' || (b | ' ') >= 'a' && (b | ' ') <= 'z' || URI_PUNCTUATION.indexOf(b) >= 0) {
                uri.append((char) b);
            } else {
                uri.append('%').append(HEX_DIGITS.charAt(b >> 4 & 15)).append(HEX_DIGITS.charAt(b & 15));
            }
        }
        FileStatus status = HostFiles.find(text, true);
        boolean needsSlash = status != null && status.isDirectory() && uri.charAt(uri.length() - 1) != '/';
        return URI.create(uri.append(needsSlash ? "/" : "").toString());
    }

    @Override
    public Path toAbsolutePath() {
        return isAbsolute() ? this : new HostPath(WorkingDirectory.resolve(text));
    }

    @Override
    public Path toRealPath(LinkOption... options) throws IOException {
        try {
            HostFiles.status(text, follows(options));
            return new HostPath(follows(options) ? Links.resolve(text) : withoutRedundantNames());
        } catch (HostException e) {
            throw Failures.of(e, this);
        }
    }

    /** The absolute path without dots, but for a {@code ..} after a link, which leads to the parent of its target. */
    private String withoutRedundantNames() throws HostException {
        String done = "/";
        for (String name : PathNames.split(WorkingDirectory.resolve(text))) {
            if (name.equals("..") && !done.endsWith("/..") && !HostFiles.status(done, false).isLink()) {
                done = done.substring(0, Math.max(done.lastIndexOf('/'), 1));
            } else if (!name.equals(".")) {
                done = PathNames.resolve(done, name);
            }
        }
        return done;
    }

    @Override
    public WatchKey register(WatchService watcher, WatchEvent.Kind<?>[] events, WatchEvent.Modifier... modifiers) {
        Objects.requireNonNull(watcher);
        throw new ProviderMismatchException();
    }

    /** In the order of the bytes, as on Unix. */
    @Override
    public int compareTo(Path other) {
        byte[] others = ((HostPath) other).text.getBytes(StandardCharsets.UTF_8);
        return Arrays.compareUnsigned(text.getBytes(StandardCharsets.UTF_8), others);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof HostPath path && text.equals(path.text);
    }

    /** Over the bytes too, so that hashed collections of paths have the same order as on Unix. */
    @Override
    public int hashCode() {
        int hash = 0;
        for (byte b : text.getBytes(StandardCharsets.UTF_8)) {
            hash = 31 * hash + (b & 0xff);
        }
        return hash;
    }

    @Override
    public String toString() {
        return text;
    }
}
