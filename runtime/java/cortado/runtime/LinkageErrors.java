package cortado.runtime;

import cortado.runtime.link.Cold;

/** Throws the errors of linking and initialisation. Compiled code calls these. */
@Cold
final class LinkageErrors {
    private LinkageErrors() {}

    static void noClassDefFound(String name) {
        throw new NoClassDefFoundError(name);
    }

    static void noSuchField(String message) {
        throw new NoSuchFieldError(message);
    }

    static void noSuchMethod(String message) {
        throw new NoSuchMethodError(message);
    }

    static void incompatibleClassChange(String message) {
        throw new IncompatibleClassChangeError(message);
    }

    static void illegalAccess(String message) {
        throw new IllegalAccessError(message);
    }

    static void abstractMethod(String message) {
        throw new AbstractMethodError(message);
    }

    static void instantiation(String name) {
        throw new InstantiationError(name);
    }

    static void unsatisfiedLink(String method) {
        throw new UnsatisfiedLinkError(method);
    }

    static void bootstrapMethod(String what) {
        throw new BootstrapMethodError("cortado does not support " + what);
    }

    static void couldNotInitialize(String name) {
        throw new NoClassDefFoundError("Could not initialize class " + name);
    }

    static void initializerThrew(Throwable thrown) {
        throw thrown instanceof Error error ? error : new ExceptionInInitializerError(thrown);
    }
}
