package cortado.runtime.unicode;

import cortado.runtime.packed.CodePointTable;
import java.util.HashMap;
import java.util.Map;

/**
 * Divides the code points into runs of one <i>kind</i>: characters of a plane that have equal entries in the JDK's
 * tables, and so the same category and flags. Making a table then takes one question for each of some 500 kinds, which
 * matters since this is interpreted. Works only at build time.
 */
final class Runs {
    private static final int PLANE_SIZE = 1 << 16;
    private static final int BLOCK_SIZE = 32;

    /** Several times what Unicode has. */
    private static final int CAPACITY = 1 << 14;

    static final Runs ALL = new Runs();

    int count;

    /** After the last comes the end of all code points. */
    final int[] starts = new int[CAPACITY];

    final int[] kinds = new int[CAPACITY];

    int kindCount;

    // For each kind, one of its characters, and what answers for that.
    final int[] samples = new int[CAPACITY];
    final CharacterData[] planes = new CharacterData[CAPACITY];

    private Runs() {
        for (int base = 0; base <= Character.MAX_CODE_POINT; base += PLANE_SIZE) {
            CharacterData plane = CharacterData.unpacked(base + PLANE_SIZE - 1);
            if (plane.tables() != null) {
                divide(plane, base, plane.tables());
            } else {
                // Such a plane is unassigned or private. Its last two code points are never characters.
                add(base, addKind(plane, base));
                add(base + PLANE_SIZE - 2, addKind(plane, base + PLANE_SIZE - 2));
            }
        }
        starts[count] = Character.MAX_CODE_POINT + 1;
    }

    /** The JDK's indices for a plane: where each block starts in {@code pairs}, and each pair's first entry. */
    record Tables(char[] blocks, char[] pairs) {}

    private void divide(CharacterData plane, int base, Tables tables) {
        char[] blocks = tables.blocks();
        char[] pairs = tables.pairs();
        Map<Long, Integer> kindsByValue = new HashMap<>();
        // Each entry's kind plus one, or zero until it is known.
        int[] kindsByEntry = new int[CAPACITY];
        int current = -1;
        int runStart = base;
        for (int block = 0, start = base; block < blocks.length; block++, start += BLOCK_SIZE) {
            if (runStart <= start - BLOCK_SIZE && blocks[block] == blocks[block - 1]) {
                continue;
            }
            for (int i = 0, first = blocks[block]; i < BLOCK_SIZE; i++) {
                int entry = pairs[first + (i >> 1)] + (i & 1);
                if (kindsByEntry[entry] != current) {
                    if (kindsByEntry[entry] == 0) {
                        kindsByEntry[entry] = kindOf(plane, start + i, kindsByValue) + 1;
                    }
                    if (kindsByEntry[entry] != current) {
                        current = kindsByEntry[entry];
                        runStart = start + i;
                        add(runStart, current - 1);
                    }
                }
            }
        }
    }

    private int kindOf(CharacterData plane, int c, Map<Long, Integer> kindsByValue) {
        Long value = (long) plane.getProperties(c) << Integer.SIZE | plane.getPropertiesEx(c);
        Integer known = kindsByValue.putIfAbsent(value, kindCount);
        return known != null ? known : addKind(plane, c);
    }

    private int addKind(CharacterData plane, int sample) {
        samples[kindCount] = sample;
        planes[kindCount] = plane;
        return kindCount++;
    }

    private void add(int start, int kind) {
        starts[count] = start;
        kinds[count++] = kind;
    }

    /** The table that gives each code point the value of its kind. */
    CodePointTable spread(int[] values) {
        CodePointTable.Builder table = new CodePointTable.Builder();
        for (int run = 0, last = 0; run < count; run++) {
            if (values[kinds[run]] != last) {
                last = values[kinds[run]];
                table.setFrom(starts[run], last);
            }
        }
        return table.build();
    }
}
