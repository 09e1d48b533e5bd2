// Covers the members of lambdas and proxies, and the lambdas and wrappers that programs make from method handles.
import static java.lang.invoke.LambdaMetafactory.*;
import static java.lang.invoke.MethodType.methodType;

import java.io.*;
import java.lang.annotation.*;
import java.lang.invoke.*;
import java.lang.reflect.*;
import java.util.*;
import java.util.function.*;

@SuppressWarnings({"unchecked", "deprecation"})
public class GeneratedClasses {
    interface Act { Object run() throws Throwable; }
    static void t(String label, Act act) {
        try { System.out.println(label + ": " + act.run()); }
        catch (Throwable e) { System.out.println(label + " threw " + e.getClass().getName()); }
    }

    @Retention(RetentionPolicy.RUNTIME) @interface Marked {}
    @Retention(RetentionPolicy.RUNTIME) @Repeatable(Roles.class) @interface Role { String value(); }
    @Retention(RetentionPolicy.RUNTIME) @interface Roles { Role[] value(); }

    interface Column<T, V> extends Function<T, V>, Serializable {}
    public interface Greeter {
        @Marked String greet(String name);
        default String twice(String name) { return greet(name) + greet(name); }
    }
    record Parcel(String town) {}

    static String join(String first, String second) { return first + second; }
    static String fail(String message) throws IOException { throw new IOException(message); }

    static Object namesOf(Member[] members) {
        TreeSet<String> names = new TreeSet<>();
        for (Member member : members) names.add(member.getName());
        // Newer JDKs give a proxy class a helper of its own.
        names.remove("proxyClassLookup");
        return names;
    }

    static String methodOf(Column<?, ?> column) throws Exception {
        Method replace = column.getClass().getDeclaredMethod("writeReplace");
        replace.setAccessible(true);
        return ((SerializedLambda) replace.invoke(column)).getImplMethodName();
    }

    static void lambdas(String captured) {
        t("serial forms", () -> methodOf((Column<Parcel, String>) Parcel::town) + " " + methodOf((Column<String, Integer>) String::length));
        for (Object lambda : List.of((Greeter) name -> captured + name, (Function<String, String>) name -> name + captured)) {
            t("lambda methods", () -> namesOf(lambda.getClass().getDeclaredMethods()) + " " + lambda.getClass().getDeclaredMethods()[0].invoke(lambda, "x"));
            t("nest", () -> lambda.getClass().getNestHost());
            t("lambda fields", () -> { Field field = lambda.getClass().getDeclaredFields()[0]; field.setAccessible(true); return field.get(lambda); });
        }
    }

    static void proxies() throws Exception {
        InvocationHandler handler = (proxy, method, arguments) -> method.getName();
        Class<?> type = Proxy.getProxyClass(Greeter.class.getClassLoader(), Greeter.class);
        Object proxy = type.getConstructor(InvocationHandler.class).newInstance(handler);
        Method greet = type.getMethod("greet", String.class);
        t("proxy class", () -> type.isHidden() + " " + Proxy.isProxyClass(type) + " " + namesOf(type.getDeclaredMethods()));
        t("proxy method", () -> (greet.getDeclaringClass() == type) + " " + Modifier.toString(greet.getModifiers()) + " " + greet.isAnnotationPresent(Marked.class) + " " + greet.invoke(proxy, "x"));
        Class<?> grid = Array.newInstance(List.of(Parcel.class, Greeter.class).get(type.getInterfaces().length), 1, 1).getClass();
        t("array class made at run time", () -> (grid.getClassLoader() == Greeter.class.getClassLoader()) + " " + grid.getModule().isNamed());
        t("annotation applied nowhere", () -> proxy.getClass().getAnnotationsByType(Role.class).length);
    }

    static void metafactories() throws Throwable {
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        MethodType unary = methodType(String.class, String.class), erased = unary.erase();
        MethodHandle join = lookup.findStatic(GeneratedClasses.class, "join", unary.appendParameterTypes(String.class));
        MethodHandle fail = lookup.findStatic(GeneratedClasses.class, "fail", unary);
        Greeter greeter = (Greeter) metafactory(lookup, "greet", methodType(Greeter.class, String.class), unary, join, unary).getTarget().invoke("hi ");
        t("captures", () -> greeter.twice("x") + " " + (greeter instanceof Serializable) + " " + Proxy.isProxyClass(greeter.getClass()) + " " + greeter.equals(greeter));
        t("checked exception", () -> ((Greeter) metafactory(lookup, "greet", methodType(Greeter.class), unary, fail, unary).getTarget().invoke()).greet("x"));
        t("other name", () -> ((Greeter) metafactory(lookup, "wave", methodType(Greeter.class), unary, fail, unary).getTarget().invoke()).greet("x"));
        t("wrong arity", () -> metafactory(lookup, "greet", methodType(Greeter.class), unary, join, unary));
        t("not direct", () -> metafactory(lookup, "greet", methodType(Greeter.class), unary, join.bindTo("x"), unary));
        MethodHandle trim = lookup.findVirtual(String.class, "trim", methodType(String.class));
        Function<Object, Object> trimmer = (Function<Object, Object>) altMetafactory(lookup, "apply", methodType(Function.class), erased, trim, unary, FLAG_SERIALIZABLE).getTarget().invoke();
        t("serializable", () -> trimmer.apply(" x ") + " " + (trimmer instanceof Serializable));
        t("dynamic type", () -> trimmer.apply(1));
        Class<?>[] both = {Greeter.class, Cloneable.class};
        t("marker", () -> altMetafactory(lookup, "greet", methodType(both[0]), unary, trim, unary, FLAG_MARKERS, 1, both[1]).getTarget().invoke() instanceof Cloneable);
        Greeter wrapper = MethodHandleProxies.asInterfaceInstance(Greeter.class, trim);
        t("wrapper", () -> wrapper.twice(" x") + " " + MethodHandleProxies.isWrapperInstance(wrapper) + " " + MethodHandleProxies.isWrapperInstance(greeter) + " " + (MethodHandleProxies.wrapperInstanceTarget(wrapper) == trim) + " " + MethodHandleProxies.wrapperInstanceType(wrapper));
    }

    public static void main(String[] args) throws Throwable {
        lambdas("captured" + args.length);
        proxies();
        metafactories();
    }
}
