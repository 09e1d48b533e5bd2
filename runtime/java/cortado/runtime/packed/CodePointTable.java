package cortado.runtime.packed;

/** A number for each code point, stored as runs of equal numbers. A page of it is expanded when it is first read. */
public final class CodePointTable {
    private static final int LIMIT = Character.MAX_CODE_POINT + 1;
    private static final int PAGE_BITS = 8;
    private static final int PAGE_SIZE = 1 << PAGE_BITS;

    // The lengths and the values of the runs. They compress better apart.
    private final byte[] lengths;
    private final byte[] values;

    /** A page that lies within one run has a single element. */
    private int[][] pages;

    private CodePointTable(byte[] lengths, byte[] values) {
        this.lengths = lengths;
        this.values = values;
    }

    /** Zero for a number that is no code point. */
    public int get(int codePoint) {
        int number = codePoint >>> PAGE_BITS;
        if (number >= LIMIT >> PAGE_BITS) {
            return 0;
        }
        int[] page = pages == null ? null : pages[number];
        if (page == null) {
            page = expand(number);
        }
        return page[codePoint & page.length - 1];
    }

    private int[] expand(int number) {
        VarintReader runLengths = new VarintReader(lengths);
        VarintReader runValues = new VarintReader(values);
        // The end of the current run, counted from the start of the page.
        int end = -(number << PAGE_BITS);
        int value = 0;
        int[] page = null;
        for (int i = 0; page == null || i < page.length; i++) {
            while (end <= i) {
                end += (int) runLengths.read();
                value = (int) runValues.readSigned();
            }
            if (page == null) {
                page = new int[end < PAGE_SIZE ? PAGE_SIZE : 1];
            }
            page[i] = value;
        }
        if (pages == null) {
            pages = new int[LIMIT >> PAGE_BITS][];
        }
        return pages[number] = page;
    }

    /** Starts with zero for all code points. */
    public static final class Builder {
        private final VarintWriter lengths = new VarintWriter();
        private final VarintWriter values = new VarintWriter();
        private int runStart;
        private int runValue;

        public Builder() {}

        /** Gives {@code value} to all code points from {@code start} on. The starts must ascend. */
        public void setFrom(int start, int value) {
            if (value != runValue) {
                endRun(start);
                runValue = value;
            }
        }

        public CodePointTable build() {
            endRun(LIMIT);
            return new CodePointTable(lengths.toArray(), values.toArray());
        }

        private void endRun(int end) {
            lengths.write(end - runStart);
            values.writeSigned(runValue);
            runStart = end;
        }
    }
}
