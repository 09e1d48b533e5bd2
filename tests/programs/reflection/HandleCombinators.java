import static java.lang.invoke.MethodHandles.*;
import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.LambdaMetafactory;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MutableCallSite;
import java.lang.invoke.SwitchPoint;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Method;
import java.util.List;
import java.util.function.IntBinaryOperator;

/** Method handles that are constants, and so become plain code, beside ones that are put together at run time. */
public class HandleCombinators {
    interface Act { Object run() throws Throwable; }

    static class Counter {
        static int made;
        private long total;

        Counter(long total) { this.total = total; made++; }
        long add(int amount) { return total += amount; }
    }

    static final MethodHandle ADD;
    static final MethodHandle CLAMPED;
    static final MethodHandle FRESH_TOTAL;
    static final MethodHandle SET_TOTAL;
    static final MethodHandle JOIN;

    static {
        try {
            Lookup lookup = lookup();
            ADD = lookup.findVirtual(Counter.class, "add", methodType(long.class, int.class));
            MethodHandle isNegative = lookup.findStatic(HandleCombinators.class, "isNegative", methodType(boolean.class, int.class));
            CLAMPED = guardWithTest(dropArguments(isNegative, 0, Counter.class), dropArguments(insertArguments(ADD, 1, 0), 1, int.class), ADD);
            FRESH_TOTAL = filterReturnValue(lookup.findConstructor(Counter.class, methodType(void.class, long.class)),
                    lookup.findGetter(Counter.class, "total", long.class)).asType(methodType(Object.class, Integer.class));
            SET_TOTAL = lookup.findSetter(Counter.class, "total", long.class);
            JOIN = lookup.findStatic(String.class, "join", methodType(String.class, CharSequence.class, CharSequence[].class));
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    static boolean isNegative(int value) { return value < 0; }
    static int plus(int left, int right) { return left + right; }
    static int twice(int value) { return 2 * value; }
    static boolean isSmall(int value) { return value < 100; }
    static String note(String so, Object next) { return so + next; }
    static int cleanUp(Throwable thrown, int result) { return thrown == null ? -result : 0; }

    static void show(String label, Act act) {
        try {
            System.out.println(label + ": " + act.run());
        } catch (Throwable e) {
            System.out.println(label + " threw " + e.getClass().getName());
        }
    }

    static MethodHandle own(String name) throws ReflectiveOperationException {
        for (Method method : HandleCombinators.class.getDeclaredMethods()) {
            if (method.getName().equals(name)) {
                return lookup().unreflect(method);
            }
        }
        throw new NoSuchMethodException(name);
    }

    public static void main(String[] args) {
        Counter counter = new Counter(10);
        show("direct", () -> (long) ADD.invokeExact(counter, 5));
        show("converted", () -> ADD.invoke((Object) counter, (Object) (short) 1));
        show("narrowing", () -> ADD.invoke(counter, (Object) 1L));
        show("wrong type", () -> (int) ADD.invokeExact(counter, 5));
        show("null receiver", () -> (long) ADD.invokeExact((Counter) null, 5));
        show("guarded", () -> (long) CLAMPED.invokeExact(counter, -5) + " " + (long) CLAMPED.invokeExact(counter, 4));
        show("filtered", () -> FRESH_TOTAL.invokeExact((Integer) 7) + " " + Counter.made);
        show("setter", () -> SET_TOTAL.invoke(counter, 'a') + " " + counter.total);
        show("variable arity", () -> JOIN.invoke("-", "a", "b") + " " + JOIN.invokeWithArguments("+") + JOIN.isVarargsCollector());

        show("fold", () -> foldArguments(own("plus"), own("twice")).invoke(5));
        show("collect", () -> collectArguments(own("plus"), 1, own("plus")).invoke(1, 2, 3));
        show("explicit", () -> explicitCastArguments(own("twice"), methodType(boolean.class, double.class)).invoke(2.9));
        show("finally", () -> tryFinally(own("twice"), own("cleanUp")).invoke(4));
        show("throw", () -> throwException(int.class, IllegalStateException.class).invoke(new IllegalStateException()));
        show("switch", () -> tableSwitch(identity(int.class), own("twice"), insertArguments(own("plus"), 0, 9)).invoke(1));
        show("while", () -> whileLoop(constant(int.class, 3), own("isSmall"), own("twice")).invoke());
        show("counted", () -> countedLoop(constant(int.class, 5), null, own("plus")).invoke());
        show("iterated", () -> iteratedLoop(null, constant(String.class, ">"), own("note")).invoke(List.of(1, 2)));
        show("invokers", () -> spreadInvoker(methodType(int.class, int.class, int.class), 1).invoke(own("plus"), 1, new Object[] {2}));
        show("arrays", () -> {
            Object array = arrayConstructor(long[].class).invoke(2);
            arrayElementSetter(long[].class).invoke(array, 1, 7);
            return arrayElementGetter(long[].class).invoke(array, 1);
        });
        show("bad filter", () -> filterArguments(own("plus"), 0, own("isSmall")));
        show("private", () -> publicLookup().findGetter(Counter.class, "total", long.class));
        show("closed module", () -> privateLookupIn(String.class, lookup()));
        show("reveal", () -> lookup().revealDirect(ADD).getName() + " " + reflectAs(Method.class, ADD) + " " + ADD);

        show("call sites", () -> {
            MutableCallSite site = new MutableCallSite(own("twice"));
            MethodHandle follower = site.dynamicInvoker();
            Object before = follower.invoke(4);
            site.setTarget(identity(int.class));
            return before + " " + follower.invoke(4) + " " + new ConstantCallSite(follower).type();
        });
        show("switch point", () -> {
            SwitchPoint point = new SwitchPoint();
            MethodHandle guarded = point.guardWithTest(constant(int.class, 1), constant(int.class, 2));
            Object before = guarded.invoke();
            SwitchPoint.invalidateAll(new SwitchPoint[] {point});
            return before + " " + guarded.invoke();
        });
        show("as interface", () -> MethodHandleProxies.asInterfaceInstance(IntBinaryOperator.class, own("plus")).applyAsInt(2, 3));
        show("metafactory", () -> ((IntBinaryOperator) LambdaMetafactory.metafactory(lookup(), "applyAsInt",
                methodType(IntBinaryOperator.class), own("plus").type(), own("plus"), own("plus").type()).getTarget().invoke()).applyAsInt(4, 5));

        for (String name : List.of("total", "made")) {
            show("variable " + name, () -> {
                VarHandle variable = MethodHandles.lookup().unreflectVarHandle(Counter.class.getDeclaredField(name));
                MethodHandle add = variable.toMethodHandle(VarHandle.AccessMode.GET_AND_ADD);
                return add.type() + " " + (name.equals("made") ? add.invoke(2) + " " + variable.get()
                        : variable.compareAndSet(counter, 97L, 3) + " " + variable.getAndBitwiseOr(counter, 4) + " " + counter.total);
            });
        }
    }
}
