package cortado.runtime.files;

import cortado.runtime.Unsupported;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.DosFileAttributeView;
import java.nio.file.attribute.DosFileAttributes;

/**
 * The DOS flags, which a JVM on Linux emulates in an extended attribute that nothing else heeds. No host has extended
 * attributes, so the flags cannot be read or set. Clearing one succeeds, since libraries do that before they delete.
 */
final class FlagsView extends AttributeView implements DosFileAttributeView {
    FlagsView(Path path, LinkOption[] options) {
        super(path, options);
    }

    @Override
    public String name() {
        return "dos";
    }

    @Override
    public DosFileAttributes readAttributes() throws IOException {
        status();
        throw Unsupported.feature("reading the DOS flags of files");
    }

    @Override
    public void setReadOnly(boolean value) throws IOException {
        setFlag(value);
    }

    @Override
    public void setHidden(boolean value) throws IOException {
        setFlag(value);
    }

    @Override
    public void setSystem(boolean value) throws IOException {
        setFlag(value);
    }

    @Override
    public void setArchive(boolean value) throws IOException {
        setFlag(value);
    }

    private void setFlag(boolean value) throws IOException {
        status();
        if (value) {
            throw new FileSystemException(path.toString(), null, "cortado does not support the flags of files");
        }
    }
}
