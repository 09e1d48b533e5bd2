package cortado.runtime.heap;

import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;

/**
 * The objects that JavaScript holds, by number, since their addresses change. Zero stands for null.
 *
 * <p>An object has at most one handle, so that it keeps its identity. An open handle keeps its object alive. One for an
 * object that stands for a JavaScript value is only watched once it is closed, so that the loader learns when it dies.
 */
final class Handles {
    private static final ReferenceQueue<Object> DEAD = new ReferenceQueue<>();

    /** By number. */
    private static Entry[] entries = new Entry[16];

    /** Chains by identity hash. There are as many as entries. */
    private static Entry[] chains = new Entry[16];

    /** For each free number, the next one, or zero. */
    private static int[] nextFree = new int[16];

    private static int firstFree;
    private static int firstUnused = 1;

    /** What the import that is about to return gives or throws. */
    private static Object answer;

    private static boolean isThrown;

    private Handles() {}

    private static final class Entry extends WeakReference<Object> {
        final int hash;
        int number;
        Entry next;

        /** Null while the handle is only watched. */
        Object held;

        Entry(Object object, int hash) {
            super(object, DEAD);
            this.hash = hash;
        }
    }

    static int open(Object object) {
        if (object == null) {
            return 0;
        }
        int hash = System.identityHashCode(object);
        Entry entry = chains[hash & chains.length - 1];
        while (entry != null && entry.get() != object) {
            entry = entry.next;
        }
        if (entry == null) {
            entry = add(new Entry(object, hash));
        }
        entry.held = object;
        return entry.number;
    }

    private static Entry add(Entry entry) {
        if (firstFree != 0) {
            entry.number = firstFree;
            firstFree = nextFree[firstFree];
        } else {
            if (firstUnused == entries.length) {
                grow();
            }
            entry.number = firstUnused++;
        }
        link(entry);
        return entry;
    }

    /** No number is free, so there is nothing to keep of that list. */
    private static void grow() {
        Entry[] all = entries;
        Entry[] moreEntries = new Entry[2 * all.length];
        Entry[] moreChains = new Entry[2 * all.length];
        nextFree = new int[2 * all.length];
        entries = moreEntries;
        chains = moreChains;
        for (int number = 1; number < all.length; number++) {
            link(all[number]);
        }
    }

    private static void link(Entry entry) {
        int chain = entry.hash & chains.length - 1;
        entry.next = chains[chain];
        chains[chain] = entry;
        entries[entry.number] = entry;
    }

    static Object resolve(int number) {
        return number == 0 ? null : entries[number].held;
    }

    static void close(int number, boolean isWatched) {
        Entry entry = entries[number];
        entry.held = null;
        if (isWatched) {
            return;
        }
        entry.clear();
        int chain = entry.hash & chains.length - 1;
        if (chains[chain] == entry) {
            chains[chain] = entry.next;
        } else {
            Entry before = chains[chain];
            while (before.next != entry) {
                before = before.next;
            }
            before.next = entry.next;
        }
        entries[number] = null;
        nextFree[number] = firstFree;
        firstFree = number;
    }

    /** Opens a watched handle again, unless its object has died. */
    static boolean reopen(int number) {
        return (entries[number].held = entries[number].get()) != null;
    }

    /** Frees a watched handle whose object has died, and gives its number; zero if there is none. */
    static int nextDead() {
        if (!(DEAD.poll() instanceof Entry entry)) {
            return 0;
        }
        close(entry.number, false);
        return entry.number;
    }

    static void answer(int number, boolean isException) {
        answer = resolve(number);
        isThrown = isException;
    }

    static Object takeAnswer() throws Throwable {
        Object object = answer;
        answer = null;
        if (isThrown) {
            isThrown = false;
            throw (Throwable) object;
        }
        return object;
    }
}
