package cortado.wit;

import java.util.ArrayList;
import java.util.IdentityHashMap;

/** The objects that the host has handles to. Each handle has an index here, which the canonical ABI calls its rep. */
public final class ExportedObjects {
    private static final ArrayList<ExportedResource> OBJECTS = new ArrayList<>();
    private static final ArrayList<Integer> FREE_REPS = new ArrayList<>();

    /** A method that returns {@code this} makes a second handle to one object. */
    private static final IdentityHashMap<ExportedResource, Integer> HANDLE_COUNTS = new IdentityHashMap<>();

    private ExportedObjects() {}

    /** Gives the rep for a new handle. */
    public static int add(ExportedResource object) {
        if (object == null) {
            throw new NullPointerException("a resource is null");
        }
        Integer count = HANDLE_COUNTS.get(object);
        HANDLE_COUNTS.put(object, count == null ? 1 : count + 1);
        if (FREE_REPS.isEmpty()) {
            OBJECTS.add(object);
            return OBJECTS.size();
        }
        int rep = FREE_REPS.remove(FREE_REPS.size() - 1);
        OBJECTS.set(rep - 1, object);
        return rep;
    }

    public static ExportedResource get(int rep) {
        return OBJECTS.get(rep - 1);
    }

    /** Takes an object from its handle, so that dropping the handle does not close it. */
    public static ExportedResource take(int rep) {
        ExportedResource object = OBJECTS.set(rep - 1, null);
        int count = HANDLE_COUNTS.remove(object);
        if (count > 1) {
            HANDLE_COUNTS.put(object, count - 1);
        }
        return object;
    }

    /** The destructor of every exported resource. */
    public static void drop(int rep) {
        ExportedResource object = get(rep) == null ? null : take(rep);
        FREE_REPS.add(rep);
        if (object != null && !HANDLE_COUNTS.containsKey(object)) {
            object.close();
        }
    }
}
