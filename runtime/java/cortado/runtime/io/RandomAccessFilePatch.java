package cortado.runtime.io;

import cortado.runtime.host.OpenFile;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import java.io.Closeable;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.channels.FileChannel;

/** The natives of {@code RandomAccessFile}. */
@Patch("java/io/RandomAccessFile")
final class RandomAccessFilePatch {
    // The bits of the JDK's modes.
    private static final int READ_AND_WRITE = 2;
    private static final int SYNCHRONOUS = 4 | 8;

    @Alias
    private Descriptors.FileDescriptorPatch fd;
    @Alias
    private FileChannel channel;

    @Replace
    private void open0(String path, int mode) throws FileNotFoundException {
        int writing = (mode & READ_AND_WRITE) != 0 ? OpenFile.WRITE | OpenFile.CREATE : 0;
        fd.open(path, OpenFile.READ | writing | ((mode & SYNCHRONOUS) != 0 ? OpenFile.SYNC : 0));
    }

    @Replace
    private int read0() throws IOException {
        return fd.read();
    }

    @Replace
    private int readBytes(byte[] bytes, int offset, int length) throws IOException {
        return fd.read(bytes, offset, length);
    }

    @Replace
    private void write0(int b) throws IOException {
        fd.write(new byte[] {(byte) b}, 0, 1);
    }

    @Replace
    private void writeBytes(byte[] bytes, int offset, int length) throws IOException {
        fd.write(bytes, offset, length);
    }

    @Replace
    long getFilePointer() throws IOException {
        return fd.openFile().position();
    }

    @Replace
    private void seek0(long position) throws IOException {
        fd.openFile().seek(position);
    }

    @Replace
    long length() throws IOException {
        return fd.openFile().size();
    }

    @Replace
    void setLength(long length) throws IOException {
        OpenFile file = fd.openFile();
        file.setSize(length);
        file.seek(Math.min(file.position(), length));
    }

    @Replace
    FileChannel getChannel() {
        return channel = channel != null ? channel : fd.channel((Closeable) (Object) this);
    }
}
