import java.lang.StackWalker.Option;
import java.lang.StackWalker.StackFrame;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Asks for its callers in each common way, through the calls that the optimiser reshapes. */
public class CallersOfAllKinds {
    static final StackWalker WALKER = StackWalker.getInstance(Option.RETAIN_CLASS_REFERENCE);

    static String own(StackTraceElement[] frames) {
        List<String> places = new ArrayList<>();
        for (StackTraceElement frame : frames) {
            if (frame.getClassName().startsWith("CallersOfAllKinds")) {
                places.add(frame.getClassName().substring(17) + "." + frame.getMethodName() + ":" + frame.getLineNumber());
            }
        }
        return String.join(" ", places);
    }

    static String here() {
        return own(Thread.currentThread().getStackTrace());
    }

    static String thrownAndCaught() {
        try {
            throw new IllegalStateException("probe");
        } catch (IllegalStateException exception) {
            return own(exception.getStackTrace());
        }
    }

    /** Loggers keep such an exception in an event, and read it later. */
    static Throwable kept() {
        return new Throwable();
    }

    static String refilled(Throwable old) {
        return own(old.fillInStackTrace().getStackTrace());
    }

    static Class<?> caller() {
        return WALKER.getCallerClass();
    }

    /** Nothing else needs the class object of this class. */
    static final class Utility {
        static String ask() {
            return caller().getName();
        }
    }

    interface Shape {
        String where();
    }

    record Circle() implements Shape {
        public String where() {
            return here();
        }
    }

    record Square() implements Shape {
        public String where() {
            return here();
        }
    }

    static int recurse(int depth) {
        return depth == 0 ? WALKER.walk(frames -> (int) frames.count()) : recurse(depth - 1);
    }

    static void fail() {
        here();
        throw new UnsupportedOperationException();
    }

    public static void reflected() {
        List<String> names = WALKER.walk(frames -> frames.map(StackFrame::getMethodName).toList());
        System.out.println(names + " " + WALKER.getCallerClass().getName());
    }

    public static void main(String[] args) throws Exception {
        System.out.println(Thread.currentThread().getStackTrace()[0].getMethodName());
        System.out.println(thrownAndCaught());
        Throwable kept = kept();
        System.out.println(own(kept.getStackTrace()));
        System.out.println(refilled(kept));
        System.out.println(Utility.ask());
        Supplier<String> lambda = () -> here();
        Supplier<String> reference = CallersOfAllKinds::here;
        List<Shape> shapes = List.of(new Circle(), new Square(), lambda::get, reference::get, () -> here());
        shapes.forEach(shape -> System.out.println(shape.where()));
        System.out.println(recurse(300 + args.length));
        try {
            fail();
        } catch (UnsupportedOperationException exception) {
            System.out.println(here());
        }
        for (int i = 0; i < 20_000; i++) {
            if (i % 4999 == 0) {
                System.out.println(here());
            }
        }
        CallersOfAllKinds.class.getMethod("reflected").invoke(null);
        Shape proxy = (Shape) Proxy.newProxyInstance(Shape.class.getClassLoader(), new Class<?>[] {Shape.class},
                (self, method, arguments) -> String.valueOf(Proxy.isProxyClass(WALKER.getCallerClass())));
        System.out.println(proxy.where());
        try {
            WALKER.getCallerClass();
        } catch (IllegalCallerException exception) {
            System.out.println("main has no caller");
        }
    }
}
