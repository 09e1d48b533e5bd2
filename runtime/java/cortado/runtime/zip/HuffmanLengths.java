package cortado.runtime.zip;

import java.util.Arrays;

/** Huffman's algorithm, with ties broken and overlong codes shortened as zlib does, so that the output is the same. */
final class HuffmanLengths {
    private final int symbols;
    private final int[] weights;
    private final int[] heights;
    private final int[] parents;

    /** A binary heap, from index 1 on. */
    private final int[] heap;

    private int heapSize;

    /** The nodes in the order in which they left the heap. */
    private final int[] order;

    private int removed;

    private HuffmanLengths(int[] counts) {
        symbols = counts.length;
        weights = Arrays.copyOf(counts, 2 * symbols);
        heights = new int[2 * symbols];
        parents = new int[2 * symbols];
        heap = new int[symbols + 1];
        order = new int[2 * symbols];
    }

    /** The length of each symbol's code. At least two symbols get one. */
    static int[] of(int[] counts, int limit) {
        HuffmanLengths tree = new HuffmanLengths(counts);
        tree.addLeaves();
        tree.merge();
        return tree.lengths(limit);
    }

    private void addLeaves() {
        int last = -1;
        for (int symbol = 0; symbol < symbols; symbol++) {
            if (weights[symbol] > 0) {
                heap[++heapSize] = last = symbol;
            }
        }
        while (heapSize < 2) {
            heap[++heapSize] = last < 2 ? ++last : 0;
            weights[heap[heapSize]] = 1;
        }
        for (int index = heapSize / 2; index >= 1; index--) {
            sink(index);
        }
    }

    private void merge() {
        for (int node = symbols; heapSize > 1; node++) {
            int first = heap[1];
            heap[1] = heap[heapSize--];
            sink(1);
            int second = heap[1];
            order[removed++] = first;
            order[removed++] = second;
            weights[node] = weights[first] + weights[second];
            heights[node] = Math.max(heights[first], heights[second]) + 1;
            parents[first] = parents[second] = heap[1] = node;
            sink(1);
        }
    }

    private void sink(int index) {
        int node = heap[index];
        for (int child = 2 * index; child <= heapSize; index = child, child *= 2) {
            if (child < heapSize && precedes(heap[child + 1], heap[child])) {
                child++;
            }
            if (precedes(node, heap[child])) {
                break;
            }
            heap[index] = heap[child];
        }
        heap[index] = node;
    }

    private boolean precedes(int a, int b) {
        return weights[a] < weights[b] || weights[a] == weights[b] && heights[a] <= heights[b];
    }

    private int[] lengths(int limit) {
        int[] depths = new int[2 * symbols];
        int[] leavesAt = new int[limit + 1];
        int excess = 0;
        for (int i = removed - 1; i >= 0; i--) {
            int node = order[i];
            excess += depths[parents[node]] == limit ? 1 : 0;
            depths[node] = Math.min(depths[parents[node]] + 1, limit);
            leavesAt[depths[node]] += node < symbols ? 1 : 0;
        }
        if (excess > 0) {
            shorten(depths, leavesAt, excess);
        }
        return Arrays.copyOf(depths, symbols);
    }

    /** Moves leaves down to make room for the overlong ones, and deals the lengths out again, longest to rarest. */
    private void shorten(int[] depths, int[] leavesAt, int excess) {
        int limit = leavesAt.length - 1;
        for (; excess > 0; excess -= 2) {
            int depth = limit - 1;
            while (leavesAt[depth] == 0) {
                depth--;
            }
            leavesAt[depth]--;
            leavesAt[depth + 1] += 2;
            leavesAt[limit]--;
        }
        for (int i = 0, depth = limit; i < removed; i++) {
            if (order[i] < symbols) {
                while (leavesAt[depth] == 0) {
                    depth--;
                }
                leavesAt[depth]--;
                depths[order[i]] = depth;
            }
        }
    }
}
