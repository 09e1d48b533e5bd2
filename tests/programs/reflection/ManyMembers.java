import java.io.IOException;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;

/** Lists so many members that they go into the member table, and uses those of its own classes. */
public class ManyMembers {
    @Retention(RetentionPolicy.RUNTIME)
    @interface Mark {
        String value() default "none";

        long[] numbers() default {};
    }

    static class Outer<T> {
        class Inner<U extends Comparable<U>> {}
    }

    static class Sample<L extends Number> {
        static long counter = 1;

        boolean flag;
        byte tiny = 2;
        char letter = 'c';
        short small = 4;
        float ratio = 0.5f;
        double gr\u00f6\u00dfe = 1.5;
        volatile List<? super Map<String, L[]>> nested;
        transient Outer<int[]>.Inner<String> inner;

        @Mark(value = "field", numbers = {1, -2})
        String marked = "m";

        Sample() {}

        private <E extends IOException> Sample(int first, String... rest) throws E, InterruptedException {}

        static String early() {
            return "early";
        }

        static long next(long step) {
            return counter += step;
        }

        boolean isEmpty() {
            return !flag;
        }

        @Mark
        char initial(@Mark("parameter") String text) {
            return text.charAt(0);
        }

        <T extends CharSequence & Comparable<T>> List<T> twice(T item, byte unused) {
            return List.of(item, item);
        }

        void fail(double reason) throws IOException {
            throw new IOException("reason " + reason);
        }

        Object enclosing() {
            return new Object() {};
        }
    }

    /** A lookup on constants, at build time, of a member whose class's other members are in the table. */
    static class Early {
        static final Method METHOD;

        static {
            try {
                METHOD = Sample.class.getDeclaredMethod("early");
            } catch (NoSuchMethodException missing) {
                throw new AssertionError(missing);
            }
        }
    }

    static final Map<Class<?>, Object> VALUES = Map.of(
            boolean.class, true, byte.class, (byte) 7, char.class, 'x', short.class, (byte) 9, int.class, 'a',
            long.class, 11, float.class, 12L, double.class, 1.25f, String.class, "text", CharSequence.class, "chars");

    public static void main(String[] args) throws Throwable {
        List<Class<?>> classes = new ArrayList<>(List.of(
                String.class, TreeMap.class, ConcurrentSkipListMap.class, Arrays.class, Map.class, Sample.class));
        for (Class<?> type : classes) {
            List<String> lines = new ArrayList<>();
            for (Method method : type.getMethods()) {
                lines.add(method.toGenericString());
            }
            for (Constructor<?> constructor : type.getConstructors()) {
                lines.add(constructor.toGenericString());
            }
            lines.sort(null);
            System.out.println(type.getName() + " " + lines.size() + " " + lines.hashCode());
        }
        Class<?> type = classes.get(classes.size() - 1 - args.length);
        Object sample = construct(type);
        useFields(type, sample);
        useMethods(type, sample);

        System.out.println(Early.METHOD.invoke(null) + " " + List.of(type.getDeclaredMethods()).contains(Early.METHOD));
        Method enclosing = ((Sample<?>) sample).enclosing().getClass().getEnclosingMethod();
        System.out.println(enclosing.getName() + " " + enclosing.invoke(sample).getClass().getName());
        for (Method method : type.getDeclaredMethods()) {
            if (method.getName() == "isEmpty") {
                System.out.println("interned " + MethodHandles.lookup().unreflect(method).invoke(sample));
            }
        }
        for (Method method : List.of(MethodHandles.class, Sample.class).get(args.length).getMethods()) {
            if (method.getName().equals("lookup")) {
                System.out.println("the caller is " + method.invoke(null));
            }
        }
    }

    static Object construct(Class<?> type) throws ReflectiveOperationException {
        Constructor<?>[] constructors = type.getDeclaredConstructors();
        Arrays.sort(constructors, Comparator.comparing(Constructor::getParameterCount));
        Object made = null;
        for (Constructor<?> constructor : constructors) {
            System.out.println(constructor.toGenericString());
            made = constructor.newInstance(argumentsFor(constructor.getParameterTypes()));
        }
        return made;
    }

    static void useFields(Class<?> type, Object sample) throws IllegalAccessException {
        for (Field field : type.getDeclaredFields()) {
            Object before = field.get(sample);
            if (!Modifier.isFinal(field.getModifiers())) {
                field.set(sample, VALUES.get(field.getType()));
            }
            String text = field.toGenericString().replace("\u00f6\u00df", "oess");
            text += " " + describe(field.getAnnotation(Mark.class));
            System.out.println(text + " " + before + " " + field.get(sample));
        }
    }

    static void useMethods(Class<?> type, Object sample) throws IllegalAccessException {
        Method[] methods = type.getDeclaredMethods();
        Arrays.sort(methods, Comparator.comparing(Method::getName));
        for (Method method : methods) {
            System.out.println(method.toGenericString() + " " + describe(method.getAnnotation(Mark.class))
                    + " " + Arrays.stream(method.getParameterAnnotations()).mapToInt(marks -> marks.length).sum());
            try {
                Object result = method.invoke(sample, argumentsFor(method.getParameterTypes()));
                System.out.println("  " + (method.getReturnType() == Object.class ? result.getClass() : result));
            } catch (InvocationTargetException thrown) {
                System.out.println("  threw " + thrown.getCause());
            }
        }
    }

    static String describe(Mark mark) {
        return mark == null ? "unmarked" : mark.value() + Arrays.toString(mark.numbers());
    }

    static Object[] argumentsFor(Class<?>[] types) {
        return types.length == 0 ? null : Arrays.stream(types).map(VALUES::get).toArray();
    }
}
