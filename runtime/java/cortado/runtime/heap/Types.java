package cortado.runtime.heap;

import cortado.runtime.host.Memory;
import cortado.runtime.link.Inline;

/** The table that the back end's {@code linear/image.rs} writes, with a row for each class number. */
@Inline
final class Types {
    static final int INSTANCE = 0;
    static final int WEAK = 1;
    static final int SOFT = 2;
    static final int PRIMITIVES = 3;
    static final int REFERENCES = 4;

    private Types() {}

    static int row(int number) {
        return Builtins.types() + (number << 4);
    }

    /** That of an instance, or of what comes before an array's elements. */
    static int fixedSize(int row) {
        return Memory.getInt(row);
    }

    /** The address of a list, ended by zero, of the offsets of the fields that hold strong references. */
    static int references(int row) {
        return Memory.getInt(row + 4);
    }

    static int sort(int row) {
        return Memory.getInt(row + 8);
    }

    /** The logarithm of an element's size. */
    static int shift(int row) {
        return Memory.getInt(row + 12);
    }

    static int length(int array) {
        return Memory.getInt(array + Builtins.lengthOffset());
    }

    static int sizeOf(int object) {
        int row = row(Memory.getInt(object));
        return sort(row) < PRIMITIVES ? fixedSize(row) : fixedSize(row) + (length(object) << shift(row)) + 7 & -8;
    }
}
