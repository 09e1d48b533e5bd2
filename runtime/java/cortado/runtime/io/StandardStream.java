package cortado.runtime.io;

import cortado.runtime.BuildTimeObjects;
import cortado.runtime.Elements;
import cortado.runtime.host.Host;
import cortado.runtime.lang.StringPatch;
import cortado.runtime.lang.SystemProperties;
import cortado.runtime.link.Fold;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Formatter;
import java.util.Locale;
import java.util.Objects;

/**
 * {@code System.out} and {@code System.err}. They encode UTF-8 themselves, which spares a program the JDK's encoders.
 */
public final class StandardStream extends PrintStream {
    private static final int MAX_BYTES_PER_CHAR = 4;
    private static final int BUFFER_BYTES = 1024;

    private int descriptor;
    private byte[] buffer;

    /** The first half of a surrogate pair whose second half has not been printed yet, or zero. */
    private char pending;

    private boolean hasFailed;

    /** Never runs: the JDK's constructor would build the encoders. */
    private StandardStream() {
        super(OutputStream.nullOutputStream());
    }

    public static PrintStream open(int descriptor) {
        StandardStream stream = BuildTimeObjects.allocate(StandardStream.class);
        stream.descriptor = descriptor;
        stream.buffer = new byte[BUFFER_BYTES];
        return stream;
    }

    /** Prints a line to the host's stderr, whatever the program has done to {@code System.err}. */
    public static void report(String line) {
        forReports().emitUtf8(line, true);
    }

    @Fold
    private static StandardStream forReports() {
        return (StandardStream) open(2);
    }

    /** In a program with threads, a patch makes this wait while another thread holds the stream's monitor. */
    private void awaitMonitor() {}

    private void emit(String text, boolean endsLine) {
        awaitMonitor();
        if (isPlain()) {
            emitUtf8(text, endsLine);
        } else {
            byte[] bytes = (endsLine ? text + System.lineSeparator() : text).getBytes(charset());
            send(bytes, 0, bytes.length);
        }
    }

    /** Whether {@code -D} has left the encodings and the line separator as they are. */
    @Fold
    private static boolean isPlain() {
        return !SystemProperties.isGiven("stdout.encoding")
                && !SystemProperties.isGiven("stderr.encoding")
                && !SystemProperties.isGiven("line.separator");
    }

    @Fold
    private static Charset charsetOf(String property) {
        String name = SystemProperties.initial(property);
        return Charset.isSupported(name) ? Charset.forName(name) : StandardCharsets.UTF_8;
    }

    /** The buffer always has room for a character. With no checks, printing links none of their messages. */
    private void emitUtf8(String text, boolean endsLine) {
        byte[] bytes = buffer;
        int size = 0;
        for (int i = 0, length = text.length(); i < length || endsLine; i++) {
            endsLine &= i < length;
            int c = i < length ? StringPatch.unitAt(text, i) : '\n';
            if (pending != 0 && Character.isLowSurrogate((char) c)) {
                c = Character.toCodePoint(pending, (char) c);
            } else if (pending != 0) {
                Elements.set(bytes, size++, (byte) '?');
            }
            pending = 0;
            if (c < 0x80) {
                Elements.set(bytes, size++, (byte) c);
            } else if (c >> 10 == Character.MIN_HIGH_SURROGATE >> 10) {
                pending = (char) c;
            } else if (c >> 10 == Character.MIN_LOW_SURROGATE >> 10) {
                Elements.set(bytes, size++, (byte) '?');
            } else {
                int following = c < 0x800 ? 1 : c < 0x10000 ? 2 : 3;
                Elements.set(bytes, size++, (byte) (0xff80 >> following | c >> 6 * following));
                while (--following >= 0) {
                    Elements.set(bytes, size++, (byte) (0x80 | c >> 6 * following & 0x3f));
                }
            }
            if (size >= BUFFER_BYTES - MAX_BYTES_PER_CHAR) {
                send(bytes, 0, size);
                size = 0;
            }
        }
        send(bytes, 0, size);
    }

    private void send(byte[] bytes, int offset, int length) {
        hasFailed |= descriptor < 0 || !Host.write(descriptor, bytes, offset, length);
    }

    @Override
    public void write(int b) {
        awaitMonitor();
        buffer[0] = (byte) b;
        send(buffer, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        awaitMonitor();
        send(bytes, offset, length);
    }

    @Override
    public void flush() {}

    @Override
    public void close() {
        descriptor = -1;
    }

    @Override
    public boolean checkError() {
        return hasFailed;
    }

    /** Overrides the method of JDK 18 and later. */
    public Charset charset() {
        return descriptor == 2 ? charsetOf("stderr.encoding") : charsetOf("stdout.encoding");
    }

    @Override
    public PrintStream format(String format, Object... args) {
        return format(Locale.getDefault(Locale.Category.FORMAT), format, args);
    }

    @Override
    public PrintStream format(Locale locale, String format, Object... args) {
        // What was formatted before a specifier fails is still printed.
        StringBuilder text = new StringBuilder();
        try {
            new Formatter(text, locale).format(format, args);
        } finally {
            print(text.toString());
        }
        return this;
    }

    @Override
    public void print(String text) {
        emit(text == null ? "null" : text, false);
    }

    @Override
    public void println(String text) {
        emit(text == null ? "null" : text, true);
    }

    @Override
    public void println() {
        println("");
    }

    @Override
    public void print(boolean value) {
        print(String.valueOf(value));
    }

    @Override
    public void println(boolean value) {
        println(String.valueOf(value));
    }

    @Override
    public void print(char value) {
        print(String.valueOf(value));
    }

    @Override
    public void println(char value) {
        println(String.valueOf(value));
    }

    @Override
    public void print(int value) {
        print(String.valueOf(value));
    }

    @Override
    public void println(int value) {
        println(String.valueOf(value));
    }

    @Override
    public void print(long value) {
        print(String.valueOf(value));
    }

    @Override
    public void println(long value) {
        println(String.valueOf(value));
    }

    @Override
    public void print(float value) {
        print(String.valueOf(value));
    }

    @Override
    public void println(float value) {
        println(String.valueOf(value));
    }

    @Override
    public void print(double value) {
        print(String.valueOf(value));
    }

    @Override
    public void println(double value) {
        println(String.valueOf(value));
    }

    @Override
    public void print(char[] value) {
        print(String.valueOf(value));
    }

    @Override
    public void println(char[] value) {
        println(String.valueOf(value));
    }

    @Override
    public void print(Object value) {
        print(String.valueOf(value));
    }

    @Override
    public void println(Object value) {
        println(String.valueOf(value));
    }
}
