package cortado.runtime.io;

import cortado.runtime.files.HostChannel;
import cortado.runtime.host.FileStatus;
import cortado.runtime.host.Host;
import cortado.runtime.host.HostException;
import cortado.runtime.host.HostFiles;
import cortado.runtime.host.OpenFile;
import cortado.runtime.host.StandardInput;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Jdk;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import java.io.Closeable;
import java.io.FileDescriptor;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SyncFailedException;
import java.nio.channels.FileChannel;
import java.util.Objects;

/** The natives of file descriptors and of the streams on them. */
final class Descriptors {
    private Descriptors() {}

    @Patch("java/io/FileDescriptor")
    static final class FileDescriptorPatch {
        @Alias
        int fd;

        /** Null for a standard stream, so that a program without files links none of their code. */
        OpenFile file;

        @Replace
        static long getHandle(int descriptor) {
            return -1;
        }

        @Replace
        static boolean getAppend(int descriptor) {
            return false;
        }

        @Replace
        void close0() throws IOException {
            boolean wasOpen = fd >= 0;
            fd = -1;
            if (wasOpen && file != null) {
                file.close();
            }
        }

        @Replace
        void sync() throws SyncFailedException {
            try {
                openFile().sync();
            } catch (IOException e) {
                throw new SyncFailedException("sync failed");
            }
        }

        void open(String path, int mode) throws FileNotFoundException {
            try {
                FileStatus status = path.isEmpty() ? null : HostFiles.find(path, true);
                if (path.isEmpty() || status != null && status.isDirectory()) {
                    throw new HostException(status == null ? HostException.NO_ENTRY : HostException.IS_DIRECTORY);
                }
                file = OpenFile.open(path, mode, HostFiles.DEFAULT);
                fd = file.descriptor;
            } catch (HostException e) {
                throw new FileNotFoundException(path + " (" + e.getMessage() + ")");
            }
        }

        void requireOpen() throws IOException {
            if (fd < 0) {
                throw new IOException("Stream Closed");
            }
        }

        /** The file, even for a standard stream. */
        OpenFile openFile() throws IOException {
            requireOpen();
            try {
                return file != null ? file : OpenFile.standard(fd);
            } catch (HostException e) {
                throw e.asIoException();
            }
        }

        boolean isSeekable() throws IOException {
            requireOpen();
            return file != null && file.isSeekable();
        }

        int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
        }

        int read(byte[] bytes, int offset, int length) throws IOException {
            Objects.checkFromIndexSize(offset, length, bytes.length);
            if (length == 0) {
                return 0;
            }
            requireOpen();
            if (file != null) {
                return file.read(bytes, offset, length);
            }
            if (!StandardInput.hasDescriptor(fd)) {
                throw new IOException("Bad file descriptor");
            }
            return StandardInput.read(bytes, offset, length);
        }

        void write(byte[] bytes, int offset, int length) throws IOException {
            Objects.checkFromIndexSize(offset, length, bytes.length);
            if (length == 0) {
                return;
            }
            requireOpen();
            if (file != null) {
                file.write(bytes, offset, length);
            } else if (!Host.write(fd, bytes, offset, length)) {
                throw new IOException("Write error");
            }
        }

        /** A channel whose closing closes {@code owner}. */
        FileChannel channel(Closeable owner) {
            try {
                return new HostChannel(openFile(), owner, true);
            } catch (IOException isClosed) {
                return HostChannel.closed();
            }
        }
    }

    /** Nothing is cleaned up by itself. */
    @Patch("java/io/FileCleanable")
    static final class FileCleanablePatch {
        @Replace
        static void register(FileDescriptor descriptor) {}
    }

    @Patch("java/io/FileOutputStream")
    static final class FileOutputStreamPatch {
        @Alias
        FileDescriptorPatch fd;
        @Alias
        FileChannel channel;

        @Replace
        void open0(String path, boolean appends) throws FileNotFoundException {
            fd.open(path, OpenFile.WRITE | OpenFile.CREATE | (appends ? OpenFile.APPEND : OpenFile.TRUNCATE));
        }

        @Replace
        void write(int b, boolean appends) throws IOException {
            fd.write(new byte[] {(byte) b}, 0, 1);
        }

        @Replace
        void writeBytes(byte[] bytes, int offset, int length, boolean appends) throws IOException {
            fd.write(bytes, offset, length);
        }

        @Replace
        FileChannel getChannel() {
            return channel = channel != null ? channel : fd.channel((Closeable) (Object) this);
        }
    }

    /** The host does not say where a standard stream stands or how long it is, so each looks like a pipe. */
    @Patch("java/io/FileInputStream")
    static final class FileInputStreamPatch {
        @Alias
        FileDescriptorPatch fd;
        @Alias
        FileChannel channel;

        @Replace
        void open0(String path) throws FileNotFoundException {
            fd.open(path, OpenFile.READ);
        }

        @Replace
        int read0() throws IOException {
            return fd.read();
        }

        @Replace
        int readBytes(byte[] bytes, int offset, int length) throws IOException {
            return fd.read(bytes, offset, length);
        }

        @Replace
        long skip0(long count) throws IOException {
            if (fd.isSeekable()) {
                fd.file.seek(fd.file.position() + count);
                return count;
            }
            return Math.max(0, fd.read(new byte[512], 0, (int) Math.max(0, Math.min(count, 512))));
        }

        @Replace
        int available0() throws IOException {
            if (StandardInput.hasDescriptor(fd.fd)) {
                return StandardInput.available();
            }
            return (int) Math.max(0, Math.min(length0() - position0(), Integer.MAX_VALUE));
        }

        @Replace
        long length0() throws IOException {
            return fd.isSeekable() ? fd.file.size() : 0;
        }

        @Replace
        long position0() throws IOException {
            return fd.isSeekable() ? fd.file.position() : 0;
        }

        @Replace
        @Jdk(since = 25)
        boolean isRegularFile0(FileDescriptorPatch descriptor) {
            return descriptor.file != null && descriptor.file.isSeekable();
        }

        /** The JDK goes through channels, which would link them into every program that copies a stream. */
        @Replace
        @Jdk(since = 21)
        long transferTo(OutputStream target) throws IOException {
            Objects.requireNonNull(target, "out");
            byte[] buffer = new byte[16 * 1024];
            long total = 0;
            for (int count; (count = ((InputStream) (Object) this).read(buffer, 0, buffer.length)) >= 0; ) {
                target.write(buffer, 0, count);
                total += count;
            }
            return total;
        }

        @Replace
        FileChannel getChannel() {
            return channel = channel != null ? channel : fd.channel((Closeable) (Object) this);
        }
    }
}
