package cortado.runtime.define;

import cortado.runtime.link.Cold;
import java.io.Serializable;
import java.lang.invoke.LambdaMetafactory;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The hidden class of one lambda expression. The references of an instance are its captured values, boxed. */
final class Lambda {
    private static final int SYNTHETIC = 0x1000;

    private final Bootstrap site;
    private final MemberHandle target;
    /** Only a result that is declared as one is widened to a number. */
    private final boolean givesCharacter;
    /** What the arguments must be, which may be narrower than the interface says. */
    private final Class<?>[] parameters;
    private final List<Class<?>> interfaces = new ArrayList<>();
    /** That of the interface's method, and those of its bridges. */
    private final List<String> descriptors = new ArrayList<>();

    @Cold
    Lambda(Bootstrap site, boolean hasExtras) {
        this.site = site;
        ClassLoader loader = site.links.owner.origin.loader;
        descriptors.add(site.methodTypeArgument(0));
        target = site.handleArgument(1);
        String declared = target.member.descriptor;
        givesCharacter = declared.endsWith(")C") || declared.endsWith(")Ljava/lang/Character;");
        parameters = Namespace.resolveParameters(loader, site.methodTypeArgument(2));
        addInterface(Namespace.resolveResult(loader, site.descriptor));
        if (hasExtras) {
            addExtras();
        }
    }

    @Cold
    private void addExtras() {
        int next = 3;
        int flags = site.intArgument(next++);
        int markers = (flags & LambdaMetafactory.FLAG_MARKERS) != 0 ? site.intArgument(next++) : 0;
        for (; markers > 0; markers--) {
            addInterface(site.classArgument(next++));
        }
        int bridges = (flags & LambdaMetafactory.FLAG_BRIDGES) != 0 ? site.intArgument(next++) : 0;
        for (; bridges > 0; bridges--) {
            descriptors.add(site.methodTypeArgument(next++));
        }
        if ((flags & LambdaMetafactory.FLAG_SERIALIZABLE) != 0
                && !Serializable.class.isAssignableFrom(interfaces.get(0))) {
            addInterface(Serializable.class);
        }
    }

    @Cold
    private void addInterface(Class<?> type) {
        if (!type.isInterface()) {
            throw site.refusal("cannot implement the class " + type.getName());
        }
        if (!interfaces.contains(type)) {
            interfaces.add(type);
        }
    }

    @Cold
    BoxedCallee.Body factory() {
        int captured = Descriptors.kindsOf(site.descriptor).length() - 1;
        DefinedClass type = newClass(site.links.owner.mirror, interfaces);
        for (String descriptor : descriptors) {
            String kinds = Descriptors.kindsOf(descriptor);
            int arity = kinds.length() - 1;
            if (arity != parameters.length || captured + arity != target.arity()) {
                throw site.refusal("has a wrong number of parameters for " + target.member.describe());
            }
            type.declare(Forwarder.suits(target, captured, descriptor)
                    ? new Forwarder(type.mirror, site.name, descriptor, target, parameters)
                    : new BoxedCallee(type.mirror, Modifier.PUBLIC, site.name, descriptor,
                            arguments -> convertResult(call(arguments), kinds.charAt(arity))));
        }
        if (type.isSubtypeOf(Serializable.class)) {
            addSerialForm(type, this::serialForm);
        }
        return factory(type, captured);
    }

    /** As on HotSpot, a lambda that captures nothing is made only once. */
    @Cold
    static BoxedCallee.Body factory(DefinedClass type, int captured) {
        Object only = captured == 0 ? type.allocate() : null;
        return values -> {
            Object lambda = only != null ? only : type.allocate();
            Instance.of(lambda).references = values;
            return lambda;
        };
    }

    /** It has no methods yet. */
    @Cold
    static DefinedClass newClass(Class<?> host, List<Class<?>> interfaces) {
        for (Class<?> implemented : interfaces) {
            Definitions.requireExtensible(implemented);
        }
        Origin origin = Origin.beside(host, true);
        origin.nestmate = host;
        String name = origin.nameFor(host.getName().replace('/', '_') + "$$Lambda");
        Class<?>[] implemented = interfaces.toArray(new Class<?>[0]);
        return new DefinedClass(origin, null, new Header(name, Modifier.FINAL | SYNTHETIC, Object.class, implemented));
    }

    @Cold
    static void addSerialForm(DefinedClass type, BoxedCallee.Body form) {
        int flags = Modifier.PRIVATE | Modifier.FINAL;
        type.declare(new BoxedCallee(type.mirror, flags, "writeReplace", "()Ljava/lang/Object;", form));
    }

    private Object call(Object[] arguments) {
        Object[] captured = Instance.of(arguments[0]).references;
        Object[] all = Arrays.copyOf(captured, captured.length + parameters.length);
        for (int i = 0; i < parameters.length; i++) {
            if (!parameters[i].isPrimitive()) {
                LinkedOperations.checkCast(arguments[i + 1], parameters[i]);
            }
            all[captured.length + i] = arguments[i + 1];
        }
        return target.apply(all);
    }

    /** A generic method may return anything. {@code LambdaMetafactory} casts it, and takes any number for another. */
    private Object convertResult(Object result, char kind) {
        return switch (kind) {
            case 'L', 'V' -> result;
            case 'Z' -> (Boolean) result;
            case 'C' -> (Character) result;
            default -> givesCharacter ? result : Boxing.convert((Number) result, kind);
        };
    }

    @Cold
    private Object serialForm(Object[] receiver) {
        if (!Surface.includes(SerializedLambda.class)) {
            throw Surface.miss("serializing a lambda", SerializedLambda.class.getName());
        }
        Member member = target.member;
        return new SerializedLambda(
                site.links.owner.mirror,
                interfaces.get(0).getName().replace('.', '/'),
                site.name,
                descriptors.get(0),
                target.kind,
                member.holder.getName().replace('.', '/'),
                member.name,
                member.descriptor,
                site.methodTypeArgument(2),
                Instance.of(receiver[0]).references);
    }
}
