package cortado.runtime.util;

import cortado.runtime.lang.ClassPatch;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Frozen;
import cortado.runtime.link.Inline;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;

/** Keeps reflection out of the collections, and lets the analysis see through the smallest helpers. */
final class CollectionPatches {
    private CollectionPatches() {}

    /** The JDK parses generic signatures for this. It shapes tree bins, and so the order of iteration. */
    static Class<?> comparableClass(Object key) {
        return key instanceof Comparable && ClassPatch.of(key.getClass()).isComparableToItself()
                ? key.getClass()
                : null;
    }

    @Patch("java/util/HashMap")
    static final class HashMapPatch {
        @Replace
        static Class<?> comparableClassFor(Object key) {
            return comparableClass(key);
        }
    }

    @Patch("java/util/concurrent/ConcurrentHashMap")
    static final class ConcurrentHashMapPatch {
        @Replace
        static Class<?> comparableClassFor(Object key) {
            return comparableClass(key);
        }

        @Alias
        private long baseCount;

        /** Only contention leads here, but it would link {@code ThreadLocalRandom}. */
        @Replace
        private void fullAddCount(long change, boolean wasUncontended) {
            baseCount += change;
        }

        @Replace
        static Node tabAt(Node[] table, int index) {
            return table[index];
        }

        @Replace
        static void setTabAt(Node[] table, int index, Node node) {
            table[index] = node;
        }

        @Replace
        static boolean casTabAt(Node[] table, int index, Node expected, Node node) {
            if (table[index] != expected) {
                return false;
            }
            table[index] = node;
            return true;
        }
    }

    @Patch("java/util/concurrent/ConcurrentHashMap$Node")
    static final class Node {}

    @Patch("java/util/ImmutableCollections$ListN")
    static final class ListNPatch {
        @Alias
        @Frozen
        private Object[] elements;
    }

    /** Everything passes through these, so as shared methods they would mix all classes into one set. */
    @Patch("java/util/Objects")
    static final class ObjectsPatch {
        @Alias
        @Inline
        static native Object requireNonNull(Object object);

        @Alias
        @Inline
        static native Object requireNonNull(Object object, String message);

        @Alias
        @Inline
        static native boolean equals(Object a, Object b);

        @Alias
        @Inline
        static native int hashCode(Object object);
    }
}
