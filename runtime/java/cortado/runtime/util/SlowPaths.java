package cortado.runtime.util;

import cortado.runtime.link.Alias;
import cortado.runtime.link.Cold;
import cortado.runtime.link.Jdk;
import cortado.runtime.link.Patch;

/** Marks what the library's busiest methods call only now and then, so that those are inlined without it. */
final class SlowPaths {
    private SlowPaths() {}

    @Patch("java/lang/AbstractStringBuilder")
    static final class BuilderPatch {
        @Alias
        @Cold
        @Jdk(until = 24)
        private native int newCapacity(int least);

        @Alias
        @Cold
        @Jdk(until = 24)
        private native void inflate();

        @Alias
        @Cold
        @Jdk(since = 25)
        private static native int newCapacity(byte[] value, byte coder, int least);

        @Alias
        @Cold
        @Jdk(since = 25)
        private static native byte[] ensureCapacityNewCoder(
                byte[] value, byte coder, int count, int least, byte newCoder);

        @Alias
        @Cold
        @Jdk(since = 25)
        private static native byte[] inflateToUTF16(byte[] value, int count);

        @Alias
        @Cold
        private native BuilderPatch appendNull();
    }

    @Patch("jdk/internal/util/ArraysSupport")
    static final class ArraysSupportPatch {
        @Alias
        @Cold
        private static native int hugeLength(int length, int leastGrowth);
    }

    @Patch("java/util/ArrayList")
    static final class ArrayListPatch {
        @Alias
        @Cold
        private native Object[] grow();
    }

    @Patch("java/util/ArrayDeque")
    static final class ArrayDequePatch {
        @Alias
        @Cold
        private native void grow(int needed);
    }

    @Patch("java/util/PriorityQueue")
    static final class PriorityQueuePatch {
        @Alias
        @Cold
        private native void grow(int least);
    }

    @Patch("java/util/HashMap")
    static final class HashMapPatch {
        @Alias
        @Cold
        native Node[] resize();

        @Alias
        @Cold
        native void treeifyBin(Node[] table, int hash);
    }

    @Patch("java/util/HashMap$Node")
    static final class Node {}
}
