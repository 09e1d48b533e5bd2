import java.lang.invoke.MethodHandles;
import java.lang.ref.WeakReference;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicReferenceArray;

/** Each class here meets code for any object in just one way, which the analysis must follow to link its methods. */
public class WaysToBeAnObject {
    interface Named {
        String name();
    }

    static class Base implements Named {
        public String name() { return "base"; }
        @Override public String toString() { return name(); }
    }

    static class StoredAsItself extends Base { public String name() { return "stored as itself"; } }
    static class StoredAsObject extends Base { public String name() { return "stored as an object"; } }
    static class Copied { @Override public String toString() { return "copied"; } }
    static class CopiedBack { public String name() { return "copied back"; } }
    static class Filled { @Override public String toString() { return "filled"; } }
    static class Grown { @Override public String toString() { return "grown"; } }
    static class Nested { @Override public String toString() { return "nested"; } }
    static class Prebuilt { @Override public String toString() { return "prebuilt"; } }
    static class Reflected { public String name() { return "reflected"; } }
    static class Handled { public String name() { return "handled"; } }
    static class Atomic { @Override public String toString() { return "atomic"; } }
    static class Weak { @Override public String toString() { return "weak"; } }
    static class Crosswise implements Named, Runnable {
        public String name() { return "crosswise"; }
        public void run() { System.out.println("ran " + name()); }
    }
    static class Thrown extends RuntimeException { @Override public String getMessage() { return "thrown"; } }
    static class Miscast {}
    static class Misstored {}

    static final Prebuilt[][] PREBUILT = {{new Prebuilt()}};
    static final Object[] BOX = new Object[1];

    static Object hide(Object value) {
        BOX[0] = value;
        return BOX[0];
    }

    static void show(Object value) {
        System.out.println(value + " " + value.getClass().getName());
    }

    static void arrays(int zero) {
        StoredAsItself[] exact = new StoredAsItself[1];
        Object[] wide = (Object[]) hide(exact);
        exact[zero] = new StoredAsItself();
        show(wide[zero]);

        StoredAsObject[] narrow = new StoredAsObject[1];
        ((Object[]) hide(narrow))[zero] = new StoredAsObject();
        System.out.println(narrow[zero].name());

        Object[] target = new Object[1];
        System.arraycopy(new Copied[] {new Copied()}, zero, target, zero, 1);
        show(target[zero]);

        CopiedBack[] back = new CopiedBack[1];
        System.arraycopy(new Object[] {new CopiedBack() { public String name() { return "a subclass"; } }}, zero, back, zero, 1);
        System.out.println(back[zero].name());

        Arrays.fill(target, new Filled());
        show(target.clone()[zero]);
        show(Arrays.copyOf(new Grown[] {new Grown()}, 2, Object[].class)[zero]);
        System.out.println(Arrays.deepToString(new Nested[][] {{new Nested()}}));
        show(((Object[][]) hide(PREBUILT))[zero][zero]);
    }

    static void indirectly(int zero) {
        Reflected[] made = (Reflected[]) Array.newInstance(Reflected.class, 1);
        Array.set(made, zero, new Reflected() { public String name() { return "set by reflection"; } });
        System.out.println(made[zero].name());

        Handled[] handled = new Handled[1];
        Handled element = new Handled() { public String name() { return "set by a handle"; } };
        MethodHandles.arrayElementVarHandle(Handled[].class).set(handled, zero, element);
        System.out.println(handled[zero].name());

        show(new AtomicReferenceArray<>(new Atomic[] {new Atomic()}).get(zero));
        Weak kept = new Weak();
        show(new WeakReference<>(kept).get());
        System.out.println(hide(null) == kept);

        Named[] named = {new Crosswise()};
        ((Runnable) named[zero]).run();
    }

    static void failures(int zero) {
        try {
            Thrown[] pending = {new Thrown()};
            throw pending[zero];
        } catch (Throwable caught) {
            System.out.println(caught.getMessage());
        }
        Miscast[] miscast = {new Miscast()};
        try {
            System.out.println((Runnable) miscast[zero]);
        } catch (ClassCastException failure) {
            System.out.println(failure.getMessage().startsWith("class WaysToBeAnObject$Miscast cannot be cast"));
        }
        try {
            ((Object[]) hide(new String[1]))[zero] = new Misstored();
        } catch (ArrayStoreException failure) {
            System.out.println(failure.getMessage());
        }
    }

    public static void main(String[] args) {
        arrays(args.length);
        indirectly(args.length);
        failures(args.length);
    }
}
