package cortado.runtime.define;

import static cortado.runtime.define.Opcodes.*;

import cortado.runtime.lang.ThrowablePatch.NullPointerExceptionPatch;
import cortado.runtime.link.Cold;
import cortado.runtime.link.Inline;

/**
 * The local variables of a call, followed by its operand stack. Each slot has room for both a number and a reference,
 * so code that confuses the two gets a wrong value, and never a wrong pointer. That is why it need not be verified.
 *
 * <p>A number is kept as its bits, with an int's sign extended. A long or a double uses the first of its two slots.
 */
final class Frame {
    Callee callee;
    final long[] numbers;
    final Object[] references;
    /** How many of the slots are in use. All references above them are null. */
    private int size;
    /** The frame of its last call, which the next one can use again. */
    private Frame inner;

    /** The first operand of the current call or field access. */
    int base;

    // Only the frame of an interpreted method has these.
    Code code;
    /** The index of the current instruction. */
    int position;
    /** The frame that has the arguments. */
    Frame caller;
    /** An estimate of the bytes in this frame and all below it. */
    int depth;
    /** How many monitors the activation held when the call began. */
    int outerLocks;

    Frame(Callee callee, int slots) {
        this.callee = callee;
        numbers = new long[slots];
        references = new Object[slots];
        size = slots;
    }

    /** A frame for a call that this one makes. The call must drop all its references when it ends. */
    @Inline
    Frame lend(Callee method, int slots) {
        Frame lent = inner;
        if (lent == null || lent.numbers.length < slots) {
            lent = inner = new Frame(method, slots);
            lent.caller = this;
        }
        lent.callee = method;
        lent.size = slots;
        lent.base = 0;
        lent.code = null;
        return lent;
    }

    /** The same for an interpreted method, with the arguments in it. */
    @Inline
    Frame enter(DefinedMethod method, Code code) {
        Frame entered = lend(method, code.slots);
        entered.code = code;
        entered.position = 0;
        for (int slot = 0; slot < method.argumentSlots; slot++) {
            entered.numbers[slot] = getLong(slot);
            entered.references[slot] = getReference(slot);
        }
        return entered;
    }

    /** The reference that the current instruction needs, in a slot that counts from the frame's start. */
    Object nonNull(int slot) {
        Object reference = references[slot];
        if (reference == null) {
            throw failOnNull();
        }
        return reference;
    }

    @Cold
    private NullPointerException failOnNull() {
        return NullPointerExceptionPatch.explain(new NullPointerException(), code == null ? null : new Site(this));
    }

    /** Puts a new object in the place of each copy of its placeholder. */
    void replace(Object placeholder, Object object) {
        for (int slot = 0; slot < size; slot++) {
            if (references[slot] == placeholder) {
                references[slot] = object;
            }
        }
    }

    /** Drops the references that popped operands have left, which would keep their objects alive. */
    void forgetFrom(int first) {
        for (int slot = first; slot < size; slot++) {
            references[slot] = null;
        }
    }

    void copy(int from, int to) {
        numbers[to] = numbers[from];
        references[to] = references[from];
    }

    /** Runs an instruction that rearranges the operands from {@code first} on. */
    void shuffle(int opcode, int first) {
        if (opcode == SWAP) {
            long number = numbers[first];
            Object reference = references[first];
            copy(first + 1, first);
            numbers[first + 1] = number;
            references[first + 1] = reference;
            return;
        }
        int count = opcode < DUP2 ? 1 : 2;
        int skipped = opcode - (opcode < DUP2 ? DUP : DUP2);
        for (int slot = first + skipped + count - 1; slot >= first; slot--) {
            copy(slot, slot + count);
        }
        for (int i = 0; skipped > 0 && i < count; i++) {
            copy(first + count + skipped + i, first + i);
        }
    }

    // Compiled code calls these too. Slots count from the base.

    int getInt(int slot) {
        return (int) getLong(slot);
    }

    long getLong(int slot) {
        return numbers[base + slot];
    }

    float getFloat(int slot) {
        return Float.intBitsToFloat(getInt(slot));
    }

    double getDouble(int slot) {
        return Double.longBitsToDouble(getLong(slot));
    }

    Object getReference(int slot) {
        return references[base + slot];
    }

    void setInt(int slot, int value) {
        setLong(slot, value);
    }

    void setLong(int slot, long value) {
        numbers[base + slot] = value;
    }

    void setFloat(int slot, float value) {
        setInt(slot, Float.floatToRawIntBits(value));
    }

    void setDouble(int slot, double value) {
        setLong(slot, Double.doubleToRawLongBits(value));
    }

    void setReference(int slot, Object value) {
        references[base + slot] = value;
    }

    void call() {
        callee.call(this);
    }
}
