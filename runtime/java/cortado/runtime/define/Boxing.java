package cortado.runtime.define;

import cortado.runtime.reflect.Widening;
import java.util.Objects;

/** Moves values between frames and boxes. Slots count from a frame's base. */
final class Boxing {
    private Boxing() {}

    static Object load(Frame frame, int slot, char kind) {
        return switch (kind) {
            case 'V' -> null;
            case 'L' -> frame.getReference(slot);
            default -> box(frame.getLong(slot), kind);
        };
    }

    /** Widens a primitive value if need be. */
    static void store(Frame frame, int slot, char kind, Object value) {
        if (kind == 'L') {
            frame.setReference(slot, value);
        } else if (kind != 'V') {
            frame.setLong(slot, unbox(Objects.requireNonNull(value), kind));
        }
    }

    static Object box(long bits, char kind) {
        return switch (kind) {
            case 'Z' -> Boolean.valueOf((bits & 1) != 0);
            case 'B' -> Byte.valueOf((byte) bits);
            case 'C' -> Character.valueOf((char) bits);
            case 'S' -> Short.valueOf((short) bits);
            case 'I' -> Integer.valueOf((int) bits);
            case 'J' -> Long.valueOf(bits);
            case 'F' -> Float.valueOf(Float.intBitsToFloat((int) bits));
            default -> Double.valueOf(Double.longBitsToDouble(bits));
        };
    }

    static Object convert(Number number, char kind) {
        return switch (kind) {
            case 'J' -> Long.valueOf(number.longValue());
            case 'F' -> Float.valueOf(number.floatValue());
            case 'D' -> Double.valueOf(number.doubleValue());
            default -> box(number.intValue(), kind);
        };
    }

    static long unbox(Object value, char kind) {
        return switch (kind) {
            case 'Z' -> Widening.toBoolean(value) ? 1 : 0;
            case 'F' -> Float.floatToRawIntBits(Widening.toFloat(value));
            case 'D' -> Double.doubleToRawLongBits(Widening.toDouble(value));
            default -> Widening.toLong(value);
        };
    }

    /** What a field or a result of this kind keeps of an int (JVMS 6.5, {@code ireturn}). */
    static long narrow(long bits, int kind) {
        return switch (kind) {
            case 'Z' -> bits & 1;
            case 'B' -> (byte) bits;
            case 'C' -> (char) bits;
            case 'S' -> (short) bits;
            default -> bits;
        };
    }

    /** The arguments with one more value before them. */
    static Object[] prepend(Object first, Object[] rest) {
        Object[] all = new Object[rest.length + 1];
        all[0] = first;
        System.arraycopy(rest, 0, all, 1, rest.length);
        return all;
    }
}
