// Every way of making an old or a build-time object point to a new one, with garbage in between to move them.
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Array;
import java.util.*;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;

public class OldToYoung {
    static final class Cell implements Cloneable {
        byte small = 1;
        Object value;
        long wide = 2;
        volatile Cell next;

        Cell(Object value) { this.value = value; }

        Cell copy() throws CloneNotSupportedException { return (Cell) clone(); }

        @Override public String toString() { return small + wide + ":" + value; }
    }

    static final Cell BUILT = new Cell("built");
    static final Object[] BUILT_ARRAY = new Object[300];
    static final List<Object> BUILT_LIST = new ArrayList<>(List.of("first"));
    static final VarHandle NEXT;
    static Object sink;

    static {
        try {
            NEXT = MethodHandles.lookup().findVarHandle(Cell.class, "next", Cell.class);
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    /** Enough to fill the nursery a few times, in few allocations. */
    static void churn() {
        for (int i = 0; i < 400; i++) {
            sink = new long[1000 + (sink instanceof long[] last ? last.length % 7 : 0)];
        }
    }

    static Cell[] fresh(int count, int seed) {
        Cell[] cells = new Cell[count];
        for (int i = 0; i < count; i++) cells[i] = new Cell(new int[] {seed + i});
        return cells;
    }

    static long sum(Object[] cells) {
        long sum = 0;
        for (Object cell : cells) sum = sum * 31 + (cell == null ? 0 : ((int[]) ((Cell) cell).value)[0]);
        return sum;
    }

    public static void main(String[] args) throws Exception {
        Cell old = new Cell(null);
        Cell[] oldArray = new Cell[500];
        Cell[] large = new Cell[3_000_000];
        AtomicReference<Object> atomic = new AtomicReference<>();
        AtomicReferenceArray<Object> atomics = new AtomicReferenceArray<>(8);
        Map<String, Cell> concurrent = new ConcurrentHashMap<>();
        System.gc();
        for (int round = 0; round < 3; round++) {
            old.value = new StringBuilder("field").append(round);
            NEXT.setVolatile(old, new Cell("handle" + round));
            BUILT.value = new Cell(round + 1000);
            BUILT_LIST.add("added" + round);
            atomic.compareAndSet(atomic.get(), new Cell("atomic" + round));
            atomics.set(round, new Cell("element" + round));
            concurrent.put("key" + round, new Cell(round));
            System.arraycopy(fresh(70, round), 3, oldArray, 100 * round + 1, 67);
            System.arraycopy(oldArray, 0, oldArray, 5, 400);
            System.arraycopy(fresh(200, round), 0, BUILT_ARRAY, 33 * round, 200);
            Arrays.fill(oldArray, 450, 500, new Cell(new int[] {round}));
            Array.set(oldArray, 420, new Cell(new int[] {-round}));
            large[large.length - 1 - round] = new Cell(new int[] {round + 7});
            Cell[] twin = large.clone();
            large[large.length - 1 - round] = null;
            Object[] grown = Arrays.copyOf(fresh(9, round), 2_000_000, Object[].class);
            Cell copy = new Cell(new Cell("inner" + round)).copy();
            churn();
            System.out.println(old + " " + old.next + " " + BUILT + " " + BUILT_LIST + " " + copy);
            System.out.println(atomic + " " + atomics + " " + new TreeMap<>(concurrent));
            System.out.println(sum(oldArray) + " " + sum(BUILT_ARRAY) + " " + sum(twin) + " " + sum(grown));
            if (round == 1) System.gc();
        }
        Object[] nested = (Object[]) Array.newInstance(Cell.class, 2, 3, 4);
        churn();
        System.gc();
        System.out.println(nested.getClass().getName() + " " + nested[1].getClass().getName());
    }
}
