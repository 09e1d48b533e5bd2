package cortado.runtime.io;

import cortado.runtime.Unsupported;
import cortado.runtime.host.Host;
import cortado.runtime.lang.SystemProperties;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Jdk;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import java.io.File;
import java.io.IOException;
import java.util.Objects;

/** The natives of streams on the three standard file descriptors. */
final class Descriptors {
    private Descriptors() {}

    @Patch("java/io/FileDescriptor")
    static final class FileDescriptorPatch {
        @Alias
        int fd;

        @Replace
        static void initIDs() {}

        @Replace
        static long getHandle(int descriptor) {
            return -1;
        }

        @Replace
        static boolean getAppend(int descriptor) {
            return false;
        }

        @Replace
        void close0() {
            fd = -1;
        }

        int open() throws IOException {
            if (fd < 0) {
                throw new IOException("Stream Closed");
            }
            return fd;
        }
    }

    @Patch("java/io/FileOutputStream")
    static final class FileOutputStreamPatch {
        @Alias
        FileDescriptorPatch fd;

        @Replace
        static void initIDs() {}

        @Replace
        void write(int b, boolean append) throws IOException {
            writeBytes(new byte[] {(byte) b}, 0, 1, append);
        }

        @Replace
        void writeBytes(byte[] bytes, int offset, int length, boolean append) throws IOException {
            Objects.checkFromIndexSize(offset, length, bytes.length);
            if (!Host.write(fd.open(), bytes, offset, length)) {
                throw new IOException("Write error");
            }
        }
    }

    /** The host does not say where a standard stream stands or how long it is, so each looks like a pipe. */
    @Patch("java/io/FileInputStream")
    static final class FileInputStreamPatch {
        @Alias
        FileDescriptorPatch fd;

        @Replace
        static void initIDs() {}

        @Replace
        int read0() throws IOException {
            byte[] one = new byte[1];
            return readBytes(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
        }

        @Replace
        int readBytes(byte[] bytes, int offset, int length) throws IOException {
            Objects.checkFromIndexSize(offset, length, bytes.length);
            if (length == 0) {
                return 0;
            }
            int count = Host.read(fd.open(), bytes, offset, length);
            if (count < 0) {
                throw new IOException("Read error");
            }
            return count == 0 ? -1 : count;
        }

        @Replace
        long skip0(long count) throws IOException {
            return Math.max(0, readBytes(new byte[512], 0, (int) Math.max(0, Math.min(count, 512))));
        }

        @Replace
        int available0() throws IOException {
            fd.open();
            return 0;
        }

        @Replace
        long length0() {
            return 0;
        }

        @Replace
        long position0() {
            return 0;
        }

        @Replace
        @Jdk(since = 25)
        boolean isRegularFile0(FileDescriptorPatch descriptor) {
            return false;
        }
    }

    @Patch("java/io/UnixFileSystem")
    static final class FileSystemPatch {
        @Replace
        private static void initIDs() {}

        /** The JDK's initialisers look under its home for files that override their data, and find none. */
        @Replace
        int getBooleanAttributes0(File file) {
            if (file.getPath().startsWith(SystemProperties.initial("java.home") + "/")) {
                return 0;
            }
            throw Unsupported.feature("files");
        }
    }
}
