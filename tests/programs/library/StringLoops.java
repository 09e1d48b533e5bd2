// Covers the loops below strings at every short length and offset, with one odd character at every place.
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CoderResult;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

public class StringLoops {
    static final int LONGEST = 50;
    static final char[] ODD = {0, '#', 0x7f, 0x80, 0xff, 0x100, 0x161, 0x7fff, 0x8000, 0xff61};
    static final int[] EDGES = {Integer.MIN_VALUE, -1, 0, 1, 17, 19, 20, 21, Integer.MAX_VALUE};

    /** The same loops run at build time. */
    static final int EARLY = new String(letters(40)).hashCode() + new String(letters(40)).indexOf("xyz");

    static long sum;

    public static void main(String[] args) {
        System.out.println(EARLY);
        sweep("compare", StringLoops::compare);
        sweep("search", StringLoops::search);
        sweep("convert", StringLoops::convert);
        sweep("encode", StringLoops::encode);
        repeats();
        badRanges(new String(letters(20)));
        badRanges("\u0100".repeat(20));
    }

    interface Case {
        void run(char[] units, int place);
    }

    static void sweep(String name, Case test) {
        for (char odd : ODD) {
            for (int length = 0; length <= LONGEST; length++) {
                for (int place = 0; place <= length; place++) {
                    char[] units = letters(length);
                    if (place < length) {
                        units[place] = odd;
                    }
                    test.run(units, place);
                }
            }
            report(name + " " + (int) odd);
        }
    }

    static void compare(char[] units, int place) {
        String text = new String(units);
        String plain = new String(letters(units.length));
        note(text.hashCode());
        String[] others = {plain, plain + "a", plain.substring(0, place), new String(units), text + 'z'};
        for (String other : others) {
            note(text.equals(other));
            note(text.compareTo(other));
            note(other.compareTo(text));
            note(text.startsWith(other));
            note(text.endsWith(other.substring(other.length() / 2)));
            note(text.regionMatches(1, other, 1, place));
            note(text.regionMatches(1, other, 1, place - 1));
            note(new StringBuilder(text).append("tail").delete(place, 99).compareTo(new StringBuilder(other)));
        }
    }

    static void search(char[] units, int place) {
        String text = new String(units);
        char odd = place < units.length ? units[place] : 0;
        String around = text.substring(Math.max(0, place - 2), Math.min(units.length, place + 2));
        // What lies beyond the builder's length is still in its array.
        StringBuilder cut = new StringBuilder(text);
        cut.setLength(place);
        for (int from : new int[] {-1, 0, 1, place, place + 1, units.length, units.length + 1}) {
            note(text.indexOf(odd, from));
            note(text.indexOf(odd & 0xff, from));
            note(text.indexOf('c', from));
            note(text.indexOf(String.valueOf(odd), from));
            note(text.indexOf(around, from));
            note(text.indexOf(text.substring(place), from));
            note(text.indexOf(around + "\0", from));
            note(cut.indexOf(around, from));
        }
        note(text.contains(text));
    }

    static void convert(char[] units, int place) {
        String text = new String(units);
        note(text);
        note(new String(units, place, units.length - place));
        note(text.substring(place / 2, place));
        note(text.substring(Math.min(place + 1, units.length)));
        note(new String(text.toCharArray()));
        char[] target = new char[LONGEST + 6];
        Arrays.fill(target, '.');
        text.getChars(place / 2, units.length, target, 3);
        note(Arrays.hashCode(target));
        note(new StringBuilder("ab").append(units).append(units, place, units.length - place).toString());
        note(new StringBuilder("\u0200").append(text).append(units).insert(1, text).toString());
        note(text + '\u0200');
        // The builder is full just before, at or after the odd character.
        StringBuilder tight = new StringBuilder(place + units.length % 3);
        for (char unit : units) {
            tight.append(unit);
        }
        note(tight.capacity());
        note(tight.append(text).append((String) null).append("").toString());
        note(new StringBuilder(units.length + place % 3).append(text).append('!').append("?").capacity());
    }

    static void encode(char[] units, int place) {
        for (Charset charset :
                new Charset[] {StandardCharsets.UTF_8, StandardCharsets.ISO_8859_1, StandardCharsets.US_ASCII}) {
            byte[] bytes = new String(units).getBytes(charset);
            note(Arrays.hashCode(bytes));
            note(new String(bytes, charset));
            note(new String(bytes, place / 2, place - place / 2, StandardCharsets.UTF_8));
            // An encoder writes nothing beyond the position at which it stops.
            ByteBuffer encoded = ByteBuffer.allocate(LONGEST - 5).position(3);
            CoderResult result = charset.newEncoder().encode(CharBuffer.wrap(units), encoded, true);
            note(result.isError());
            note(encoded.position());
            note(Arrays.hashCode(encoded.array()));
            CharBuffer decoded = CharBuffer.allocate(LONGEST - 5).position(3);
            StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes), decoded, true);
            note(decoded.position());
            note(Arrays.hashCode(decoded.array()));
        }
    }

    /** Many places match the sought text at both ends, and not in between. */
    static void repeats() {
        for (int length = 0; length < 40; length++) {
            String sought = "a".repeat(length) + "ba";
            for (int start = 0; start < 40; start++) {
                note(("a".repeat(start) + sought + "a").indexOf(sought));
                note("a".repeat(start + length).indexOf(sought));
            }
        }
        report("repeats");
    }

    static void badRanges(String text) {
        for (int from : EDGES) {
            for (int to : EDGES) {
                attempt(() -> text.getChars(from, to, new char[20], 0));
                attempt(() -> text.getChars(0, Math.abs(to % 21), new char[20], from));
                attempt(() -> new StringBuilder(text).getChars(from, to, new char[20], 1));
                attempt(() -> note(new String(text.toCharArray(), from, to)));
                attempt(() -> note(new String(new byte[20], from, to, StandardCharsets.UTF_8)));
                attempt(() -> note(new StringBuilder().append(text.toCharArray(), from, to).toString()));
                attempt(() -> note(text.regionMatches(from, text, 0, to)));
                attempt(() -> note(text.indexOf(text.charAt(19), from)));
                attempt(() -> note(text.indexOf(text.substring(18), from)));
            }
        }
        report("bad ranges");
    }

    static void attempt(Runnable action) {
        try {
            action.run();
        } catch (RuntimeException e) {
            note(e.toString());
        }
    }

    static char[] letters(int length) {
        char[] units = new char[length];
        for (int i = 0; i < length; i++) {
            units[i] = (char) ('a' + i % 26);
        }
        return units;
    }

    static void note(String text) {
        note(text.length());
        for (int i = 0; i < text.length(); i++) {
            note(text.charAt(i));
        }
    }

    static void note(boolean value) {
        note(value ? 1 : 2);
    }

    static void note(int value) {
        sum = sum * 1_000_003 + value;
    }

    static void report(String label) {
        System.out.println(label + ": " + Long.toHexString(sum));
        sum = 0;
    }
}
