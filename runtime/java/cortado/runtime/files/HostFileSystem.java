package cortado.runtime.files;

import cortado.runtime.Unsupported;
import cortado.runtime.host.HostFiles;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Redirect;
import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.WatchService;
import java.nio.file.attribute.UserPrincipalLookupService;
import java.nio.file.spi.FileSystemProvider;
import java.util.Collections;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

/** The default file system. It is the same whichever system the JDK was made for. */
final class HostFileSystem extends FileSystem {
    static final HostFileSystem INSTANCE = new HostFileSystem();

    private final HostProvider provider = new HostProvider();

    private HostFileSystem() {}

    @Override
    public FileSystemProvider provider() {
        return provider;
    }

    @Override
    public void close() {
        throw new UnsupportedOperationException();
    }

    @Override
    public boolean isOpen() {
        return true;
    }

    @Override
    public boolean isReadOnly() {
        return false;
    }

    @Override
    public String getSeparator() {
        return "/";
    }

    @Override
    public Iterable<Path> getRootDirectories() {
        return Collections.singletonList(new HostPath("/"));
    }

    @Override
    public Iterable<FileStore> getFileStores() {
        throw Unsupported.feature("listing the file stores");
    }

    @Override
    public Set<String> supportedFileAttributeViews() {
        return HostFiles.hasPermissions()
                ? Set.of(AttributeView.NAME, "owner", "posix", "unix")
                : Set.of(AttributeView.NAME);
    }

    @Override
    public Path getPath(String first, String... more) {
        String text = Objects.requireNonNull(first);
        for (String next : more) {
            text = next.isEmpty() ? text : text.isEmpty() ? next : text + "/" + next;
        }
        return HostPath.parse(text);
    }

    @Override
    public PathMatcher getPathMatcher(String syntaxAndPattern) {
        int colon = syntaxAndPattern.indexOf(':');
        if (colon <= 0) {
            throw new IllegalArgumentException();
        }
        String syntax = syntaxAndPattern.substring(0, colon);
        String pattern = syntaxAndPattern.substring(colon + 1);
        if (!syntax.equalsIgnoreCase("glob") && !syntax.equalsIgnoreCase("regex")) {
            throw new UnsupportedOperationException("Syntax '" + syntax + "' not recognized");
        }
        Pattern regex = Pattern.compile(syntax.equalsIgnoreCase("glob") ? Globs.toUnixRegexPattern(pattern) : pattern);
        return path -> regex.matcher(path.toString()).matches();
    }

    @Override
    public UserPrincipalLookupService getUserPrincipalLookupService() {
        HostProvider.requirePermissions();
        return new Account.Lookup();
    }

    @Override
    public WatchService newWatchService() {
        throw Unsupported.feature("watching files");
    }

    /** Always asks for private temporary files, so that a host without permissions refuses instead of exposing them. */
    @Patch("java/nio/file/TempFileHelper")
    static final class TemporaryFilesPatch {
        @Redirect("java/nio/file/FileSystem")
        static Set<String> supportedFileAttributeViews(FileSystem system) {
            return Collections.singleton("posix");
        }
    }

    @Patch("sun/nio/fs/Globs")
    static final class Globs {
        @Alias
        static native String toUnixRegexPattern(String glob);
    }
}
