package cortado.runtime.unicode;

import cortado.runtime.packed.CodePointTable;

/** A byte for each code point, stored as the usual one for each general category, and the differences from that. */
final class TableByType {
    private static final int TYPES = 32;

    private final byte[] usual;
    private final CodePointTable differences;

    private TableByType(byte[] usual, CodePointTable differences) {
        this.usual = usual;
        this.differences = differences;
    }

    /** Takes the ascending start and the value of each run. No run may hold characters of several categories. */
    static TableByType of(int[] starts, int[] values) {
        int[] types = new int[starts.length];
        int[][] counts = new int[TYPES][1 << Byte.SIZE];
        byte[] usual = new byte[TYPES];
        for (int i = 0; i < starts.length; i++) {
            int type = types[i] = CharacterData.unpacked(starts[i]).getType(starts[i]);
            if (++counts[type][values[i] & 0xff] > counts[type][usual[type] & 0xff]) {
                usual[type] = (byte) values[i];
            }
        }
        CodePointTable.Builder differences = new CodePointTable.Builder();
        for (int i = 0; i < starts.length; i++) {
            differences.setFrom(starts[i], values[i] - usual[types[i]]);
        }
        return new TableByType(usual, differences.build());
    }

    int get(int codePoint) {
        return usual[Character.getType(codePoint)] + differences.get(codePoint);
    }
}
