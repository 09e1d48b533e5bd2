package cortado.runtime.unicode;

import cortado.runtime.packed.CodePointTable;

/** A flag for each code point, stored as the general categories that usually have it, and the exceptions. */
final class TableByType {
    /** A bit for each category. */
    private final int usual;

    private final CodePointTable exceptions;

    /** Takes the category and the flag, 0 or 1, for each kind of {@link Runs}. */
    TableByType(int[] types, int[] flags) {
        Runs runs = Runs.ALL;
        int[] votes = new int[Integer.SIZE];
        for (int run = 0; run < runs.count; run++) {
            votes[types[runs.kinds[run]]] += 2 * flags[runs.kinds[run]] - 1;
        }
        int winners = 0;
        for (int type = 0; type < votes.length; type++) {
            winners |= votes[type] > 0 ? 1 << type : 0;
        }
        int[] differences = new int[flags.length];
        for (int kind = 0; kind < flags.length; kind++) {
            differences[kind] = flags[kind] ^ winners >> types[kind] & 1;
        }
        usual = winners;
        exceptions = runs.spread(differences);
    }

    boolean has(int codePoint) {
        return (usual >> Character.getType(codePoint) & 1) != exceptions.get(codePoint);
    }
}
