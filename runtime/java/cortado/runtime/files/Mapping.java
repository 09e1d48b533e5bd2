package cortado.runtime.files;

import cortado.runtime.host.FileStatus;
import cortado.runtime.host.HostException;
import cortado.runtime.host.HostFiles;
import cortado.runtime.host.OpenFile;
import cortado.runtime.lang.ExitActions;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * A mapped part of a file. A module cannot share memory with one, so the buffer is a copy. What the program changes
 * in it is written back when anything is forced, when a file is opened or a channel closed, and at exit.
 */
public final class Mapping {
    /** Those that may be written. Null until there is one, so that other programs link none of this. */
    private static List<Mapping> shared;

    private final OpenFile file;
    private final long position;
    private final ByteBuffer buffer;
    /** The contents when they were last saved. Writing only what differs keeps the file's other changes. */
    private final byte[] saved;

    private Mapping(OpenFile file, long position, ByteBuffer buffer, byte[] saved) {
        this.file = file;
        this.position = position;
        this.buffer = buffer;
        this.saved = saved;
    }

    static MappedByteBuffer map(OpenFile file, FileChannel.MapMode mode, long position, int size) throws IOException {
        saveAll();
        byte[] contents = new byte[size];
        file.read(position, contents, 0, size);
        ByteBuffer buffer = ByteBuffer.allocateDirect(size).put(0, contents);
        if (mode == FileChannel.MapMode.READ_WRITE) {
            share(new Mapping(reopen(file), position, buffer.duplicate(), contents));
        }
        return (MappedByteBuffer) (mode == FileChannel.MapMode.READ_ONLY ? buffer.asReadOnlyBuffer() : buffer);
    }

    /** A mapping outlives its channel. Gives null if the file has lost its name, and so cannot be opened. */
    private static OpenFile reopen(OpenFile file) throws IOException {
        FileStatus named = HostFiles.find(file.path, true);
        try {
            return named != null && named.isSameFile(file.kind) ? OpenFile.open(file.path, OpenFile.WRITE) : null;
        } catch (HostException e) {
            throw e.asIoException();
        }
    }

    private static void share(Mapping mapping) {
        if (shared == null) {
            shared = new ArrayList<>();
            ExitActions.add(Mapping::saveAll);
        }
        if (mapping.file != null) {
            shared.add(mapping);
        }
    }

    public static void saveAll() {
        for (int i = 0; shared != null && i < shared.size(); i++) {
            try {
                shared.get(i).save();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private void save() throws IOException {
        for (int start = 0; start < saved.length; start++) {
            int end = start;
            for (; end < saved.length && saved[end] != buffer.get(end); end++) {
                saved[end] = buffer.get(end);
            }
            if (end > start) {
                file.write(position + start, saved, start, end - start);
                start = end;
            }
        }
    }

    @Patch("java/nio/MappedByteBuffer")
    static final class BufferPatch {
        @Replace
        BufferPatch force() {
            saveAll();
            return this;
        }

        @Replace
        BufferPatch force(int index, int length) {
            Objects.checkFromIndexSize(index, length, ((ByteBuffer) (Object) this).capacity());
            return force();
        }
    }
}
