package cortado.runtime.files;

import cortado.runtime.jrt.FileSystemPatches;
import cortado.runtime.lang.ClassPatch;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Fold;
import cortado.runtime.link.Inline;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Redirect;
import cortado.runtime.link.Replace;
import cortado.runtime.link.RunTimeOnly;
import cortado.runtime.link.WithCaller;
import cortado.runtime.loader.Services;
import java.net.URLConnection;
import java.nio.file.FileSystem;
import java.nio.file.Path;
import java.nio.file.spi.FileSystemProvider;
import java.nio.file.spi.FileTypeDetector;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Puts the runtime's file system in the place of the JDK's. That for ZIP files joins once a program opens one, or lists
 * the providers.
 */
final class Providers {
    private static FileSystemProvider zip;

    private Providers() {}

    private static List<FileSystemProvider> installed() {
        List<FileSystemProvider> all = new ArrayList<>();
        all.add(HostFileSystem.INSTANCE.provider());
        if (zip != null) {
            all.add(zip);
        }
        all.add(FileSystemPatches.PROVIDER);
        all.addAll(Declared.ALL);
        return Collections.unmodifiableList(all);
    }

    @RunTimeOnly
    private static List<FileSystemProvider> installedWithZip() {
        zip = zip != null ? zip : (FileSystemProvider) (Object) new ZipProvider();
        return installed();
    }

    @Fold
    private static boolean isApplication(Class<?> caller) {
        return ClassPatch.of(caller).isApplication();
    }

    private static final class Declared {
        static final List<FileSystemProvider> ALL = new ArrayList<>();

        static {
            for (FileSystemProvider provider : Services.ofClassPath(FileSystemProvider.class)) {
                ALL.add(provider);
            }
        }
    }

    @Patch("java/nio/file/FileSystems")
    static final class FileSystemsPatch {
        @Replace
        static FileSystem getDefault() {
            return HostFileSystem.INSTANCE;
        }

        @Redirect("java/nio/file/spi/FileSystemProvider")
        static List<FileSystemProvider> installedProviders() {
            return installedWithZip();
        }
    }

    @Patch("jdk/nio/zipfs/ZipFileSystemProvider")
    static final class ZipProvider {
        @Alias
        ZipProvider() {}
    }

    @Patch("sun/nio/fs/DefaultFileSystemProvider")
    static final class DefaultProviderPatch {
        @Replace("<clinit>")
        static void initialize() {}

        @Replace
        static FileSystem theFileSystem() {
            return HostFileSystem.INSTANCE;
        }
    }

    @Patch("java/nio/file/spi/FileSystemProvider")
    static final class ProviderPatch {
        @Replace
        @WithCaller
        static List<FileSystemProvider> installedProviders() {
            return installed();
        }

        @Inline
        static List<FileSystemProvider> installedProviders(Class<?> caller) {
            return isApplication(caller) ? installedWithZip() : installed();
        }
    }

    @Patch("sun/nio/fs/DefaultFileTypeDetector")
    static final class DetectorPatch {
        @Replace
        static FileTypeDetector create() {
            return new ByExtension();
        }
    }

    private static final class ByExtension extends FileTypeDetector {
        @Override
        public String probeContentType(Path path) {
            Path name = path.getFileName();
            return name == null ? null : URLConnection.guessContentTypeFromName(name.toString());
        }
    }
}
