package cortado.runtime.jrt;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.module.ModuleReader;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads one of the JDK's modules. */
public final class ImageModuleReader implements ModuleReader {
    private final String module;
    private boolean isClosed;

    public ImageModuleReader(String module) {
        this.module = module;
    }

    private void requireOpen() throws IOException {
        if (isClosed) {
            throw new IOException("ModuleReader is closed");
        }
    }

    @Override
    public Optional<URI> find(String path) throws IOException {
        Objects.requireNonNull(path);
        requireOpen();
        if (!JdkImage.exists(module, path)) {
            return Optional.empty();
        }
        try {
            return Optional.of(new URI("jrt", null, "/" + module + "/" + path, null));
        } catch (URISyntaxException impossible) {
            throw new InternalError(impossible);
        }
    }

    @Override
    public Optional<InputStream> open(String path) throws IOException {
        Objects.requireNonNull(path);
        requireOpen();
        byte[] contents = JdkImage.read(module, path);
        return contents == null ? Optional.empty() : Optional.of(new ByteArrayInputStream(contents));
    }

    @Override
    public Stream<String> list() throws IOException {
        requireOpen();
        if (!JdkImage.isLinked()) {
            throw JdkImage.unlisted(module, "");
        }
        List<String> paths = new ArrayList<>();
        addFiles(JdkImage.folders().get(module), paths);
        return paths.stream();
    }

    private static void addFiles(Folder folder, List<String> paths) {
        for (String name : folder.files().keySet()) {
            paths.add(folder.path.concat(name));
        }
        for (Folder child : folder.children) {
            addFiles(child, paths);
        }
    }

    @Override
    public void close() {
        isClosed = true;
    }
}
