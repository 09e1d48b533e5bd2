import java.io.File;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Supplier;

/** Loads each argument from the folder {@code guests}, where the test moves the classes below, and runs it. */
public class Supertypes {
    public interface General {
        default String name() {
            return "general";
        }
    }

    public interface Specific extends General {
        @Override
        default String name() {
            return "specific";
        }
    }

    public interface Stateful {
        Object STATE = print("the interface is initialised");

        default void unused() {}
    }

    public sealed interface Sealed permits Unsealed {}

    public non-sealed interface Unsealed extends Sealed {}

    public static class Plain implements General {}

    public static class Base implements General {
        public String label() {
            return "inherited label";
        }

        public String title() {
            return "inherited title";
        }

        @Override
        public String name() {
            return "inherited name";
        }

        public final void fixed() {}
    }

    public static Object print(Object value) {
        System.out.println(value);
        return value;
    }

    public static Object large() {
        return 9999;
    }

    public static void main(String[] args) throws Exception {
        try (URLClassLoader loader = new URLClassLoader(new URL[] {new File("guests").toURI().toURL()})) {
            for (String name : args) {
                try {
                    Method run = loader.loadClass(name).getMethod("run");
                    run.setAccessible(true);
                    if (run.invoke(null) instanceof Supplier<?> supplier) {
                        print(((MethodHandles.Lookup) supplier.get()).lookupClass().getClassLoader() == loader);
                    }
                } catch (InvocationTargetException failure) {
                    Throwable cause = failure.getCause();
                    print(cause instanceof LinkageError ? cause.getClass() : cause.getStackTrace()[0].getClassName());
                } catch (LinkageError failure) {
                    print(failure.getClass());
                }
            }
        }
    }
}

class GuestRecorded extends Supertypes.Base implements Supertypes.Specific {
    public static void run() {
        Supertypes.General general = new GuestRecorded();
        Supertypes.print(general.name());
    }
}

class GuestInheriting extends Supertypes.Base implements GuestTitled {
    public static void run() {
        GuestTitled titled = new GuestInheriting();
        Supertypes.print(titled.title());
    }
}

interface GuestTitled {
    String title();
}

class GuestCallingSuper extends Supertypes.Base implements Supertypes.Specific, GuestNamed {
    public static void run() {
        Supertypes.print(new GuestCallingSuper().specificName());
        Supertypes.print(((GuestNamed) new GuestCallingSuper()).name());
    }

    String specificName() {
        return Supertypes.Specific.super.name();
    }
}

interface GuestNamed extends Supertypes.General {
    @Override
    default String name() {
        return "default name";
    }
}

class GuestWithDefault extends Supertypes.Base implements GuestLabelled {
    public static void run() {
        Supertypes.print(((GuestLabelled) new GuestWithDefault()).label());
    }
}

interface GuestLabelled {
    default String label() {
        return "default label";
    }
}

class GuestRefining extends Supertypes.Plain implements Supertypes.Specific {}

class GuestBelow extends GuestRefining {
    public static void run() {
        Supertypes.print(new GuestBelow().name());
    }

    @Override
    public String name() {
        return super.name();
    }
}

class GuestInitializing implements Supertypes.Stateful {
    static {
        Supertypes.print("the class is initialised");
    }

    public static void run() {}
}

class GuestCatching {
    public static void run() {
        try {
            throw new ArithmeticException();
        } catch (RejectedExecutionException | ArithmeticException caught) {
            Supertypes.print("caught");
        }
    }
}

class GuestLookingUp {
    public static Supplier<Object> run() {
        return MethodHandles::lookup;
    }
}

class GuestAllocating {
    public static int[] run() {
        int length = -1;
        return new int[length];
    }
}
